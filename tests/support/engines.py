"""Firefox and WebKit, which is Safari's engine, driven through WebDriver."""

import contextlib
import os
import shutil
import subprocess
from importlib import import_module

import pytest

from processes import free_port

DRIVERS = {"firefox": ["geckodriver", "firefox-esr"], "webkit": ["WebKitWebDriver", "Xvfb"]}


@contextlib.contextmanager
def running(engine):
    webdriver = import_module("selenium.webdriver")
    paths = [shutil.which(program) for program in DRIVERS[engine]]
    if not all(paths):
        pytest.skip(f"This needs {' and '.join(DRIVERS[engine])}.")
    with contextlib.ExitStack() as stack:
        if engine == "firefox":
            options = webdriver.FirefoxOptions()
            options.binary_location = paths[1]
            options.add_argument("-headless")
            driver = webdriver.Firefox(options, webdriver.FirefoxService(paths[0]))
        else:
            command = [paths[1], "-displayfd", "1", "-screen", "0", "1500x1000x24"]
            screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            stack.callback(screen.terminate)
            env = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
            service = webdriver.WebKitGTKService(paths[0], port=free_port(), env=env)
            driver = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
        stack.callback(driver.quit)
        driver.set_window_size(1400, 900)
        yield driver


def until(driver, script, seconds=120):
    """The script's value, once it is true. In it, `view` is the first view that has a figure."""
    waiting = import_module("selenium.webdriver.support.wait").WebDriverWait(driver, seconds, 0.1)
    found = "const view = document.querySelector('.sl-view:has(figure)')?.view;"
    return waiting.until(
        lambda _: driver.execute_script(f"{found} return view && ({script});"), script
    )


def actions(driver):
    return import_module("selenium.webdriver").ActionChains(driver, duration=50)


def point_at(driver, name, place):
    """Actions that begin with the pointer at a place on a figure's canvas."""
    canvas = driver.find_element("css selector", f"figure[data-name={name}] canvas")
    x, y = place[0] - canvas.size["width"] / 2, place[1] - canvas.size["height"] / 2
    return actions(driver).move_to_element_with_offset(canvas, round(x), round(y))


def try_the_main_gestures(driver, *, refits=False):
    """On Explore: drag k, click a cell, zoom the map and pick a word."""
    until(driver, "view.map.labels.length > 5 && view.theta.real")
    before = until(driver, "[...view.heatmaps[0].values]")
    slider = until(driver, "document.querySelector('input[aria-label^=k]')")
    actions(driver).move_to_element(slider).click_and_hold().move_by_offset(20, 0).perform()
    until(driver, f"view.state.k > 20 && view.heatmaps[0].values.some((x, i) => x < {before}[i])")
    actions(driver).release().perform()
    if refits:  # a cell is measured and clicked in separate steps, and nothing may move between
        until(driver, "!view.state.isDragged && view.theta.real")

    words = until(driver, "view.block.words")
    point_at(driver, "weights", until(driver, "view.heatmaps[1].centerOf(2, 5)")).click().perform()
    until(driver, f"view.trace.element.innerText.includes('“{words[2]}”, context “{words[5]}”')")

    driver.find_element("css selector", ".sl-map [aria-label='Zoom in']").click()
    until(driver, "view.map.camera.zoom > 1.59 && !view.map.positions.advance()")
    actions(driver).pause(0.3).perform()
    word, box = until(driver, "(l => [view.map.places.words[l.word], l.box])(view.map.labels[0])")
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    point_at(driver, "map", middle).click().perform()
    until(driver, f"view.state.word === '{word}' && view.map.places.related.length === 10")
