"""Take the README's picture, of the report on the example logs. The argument is the file to write."""

import io
import subprocess
import sys

from PIL import Image

from pages.browsing import chromium

WIDTH = 1000
MARGIN = 10
COLOURS = 128

demo = [sys.executable, "-m", "claimlint", "demo", "--format", "html"]
with chromium() as browser:
    page = browser.new_page(viewport={"width": WIDTH, "height": 2 * WIDTH}, color_scheme="light")
    page.set_content(subprocess.run(demo, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout)
    first = page.locator(".finding").first.bounding_box()
    shot = page.screenshot(
        clip={"x": 0, "y": 0, "width": WIDTH, "height": first["y"] + first["height"] + MARGIN}
    )
Image.open(io.BytesIO(shot)).quantize(COLOURS, Image.Quantize.MAXCOVERAGE).save(sys.argv[1], optimize=True)
