"""Draw docs/images/check.png: the review page of a short text, in Chromium.

    python scripts/check_picture.py

The text was written to hold words that the released dictionary may break wrongly.
"""

import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from selenium import webdriver

from patgen_nn import check

TEXT = """\
A gesztenyesütő már hajnalban kiállt a sarokra, és a mozielőadás végéig ott is maradt.
A csónak a komp farvizén ringott, mi pedig hanyattestünk.
Nagyapám a mérlegelemek között kereste a szemüvegét, de csak a detektíveset aktáit találta.
A falu apátura egy bohózatirónak mutatta meg a kertet.
Messziről sámánének hallatszott a víz fölött.
A soffőr megállt a kódosárok mellett, és rágyújtott.
"""
WIDTH, CARDS = 1120, 4
PICTURE = Path(__file__).parents[1] / "docs/images/check.png"


def main() -> None:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    for option in "headless", "no-sandbox", "disable-background-networking", "hide-scrollbars":
        options.add_argument(f"--{option}")
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    with TemporaryDirectory() as folder, webdriver.Chrome(options, service) as browser:
        text, page = Path(folder, "chapter.txt"), Path(folder, "review.html")
        text.write_text(TEXT.replace("\n", "\n\n"))
        check(text, html=page)
        size = {"width": WIDTH, "height": 1200, "deviceScaleFactor": 1.5, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        browser.get(page.as_uri())
        webdriver.ActionChains(browser).send_keys("a").perform()
        last = browser.find_elements("css selector", ".card")[:CARDS][-1].rect
        keys = browser.find_element("css selector", "footer").rect
        size["height"] = round(last["y"] + last["height"] + keys["height"]) + 8
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        picture = Image.open(BytesIO(browser.get_screenshot_as_png())).convert("RGB")
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)
    print(PICTURE)


if __name__ == "__main__":
    main()
