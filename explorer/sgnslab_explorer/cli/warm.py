"""`sgnslab warm`."""

BAR = "{l_bar}{bar:24}| {elapsed}{postfix}"  # tasks differ too much in length to foretell the end


def warm() -> None:
    """Compile and store the samples' views, for a quick start."""
    from tqdm import tqdm

    from sgnslab_explorer.app.launch import warming
    from sgnslab_explorer.app.state import disk_cache

    with tqdm(warming.tasks(), "Warming", bar_format=BAR) as bar:
        for label, task in bar:
            bar.set_postfix_str(label)
            task()
    print(f"Ready. The views are stored in {disk_cache.folder()}")
