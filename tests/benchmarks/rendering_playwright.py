"""The peer of rendering_app.py: a tuned Playwright script that reads the same product pages.

python rendering_playwright.py 'http://127.0.0.1:PORT/p/{}' PAGES TABS OUT.jsonl
"""

import asyncio
import json
import shutil
import sys
from pathlib import Path

from playwright.async_api import async_playwright

WAIT = """() => new Promise((done) => {
  const look = () => {
    const [code, material] = [...document.querySelectorAll("dd")].map((fact) => fact.innerText);
    if (code) done({ Name: document.querySelector("h4").innerText, EAN: code, Material: material });
  };
  new MutationObserver(look).observe(document, { childList: true, subtree: true });
  look();
})"""
FLAGS = [
    "--no-sandbox",
    "--disable-gpu",
    "--blink-settings=imagesEnabled=false",
    "--disable-features=RenderDocument",
]


async def main(address, pages, tabs, out):
    numbers, rows = iter(range(1, int(pages) + 1)), {}

    async def work(context):
        page = await context.new_page()
        for number in numbers:
            await page.goto(address.format(number), wait_until="commit")
            rows[number] = await page.evaluate(WAIT)

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        context = await browser.new_context()
        await asyncio.gather(*(work(context) for _ in range(int(tabs))))
        await browser.close()
    return "".join(json.dumps(rows[number]) + "\n" for number in sorted(rows)), out


if __name__ == "__main__":
    lines, path = asyncio.run(main(*sys.argv[1:]))
    Path(path).write_text(lines)
