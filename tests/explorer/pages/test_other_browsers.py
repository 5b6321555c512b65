"""The main gestures in Firefox and in WebKit."""

import pytest

import engines


@pytest.mark.parametrize("engine", engines.DRIVERS)
def test_explore_follows_the_hand(engine, address):
    with engines.running(engine) as driver:
        driver.get(f"{address}/?corpus=planted&map=pca")
        engines.try_the_main_gestures(driver, refits=True)
        engines.until(driver, "/k=.*cell=.*word=/.test(location.search)")
