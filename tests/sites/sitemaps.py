"""Writing Web Scraper sitemaps."""

import json


def selector(name, kind, css, *parents, **more):
    parents = list(parents or ["_root"])
    return {"id": name, "type": f"Selector{kind}", "selector": css, "parentSelectors": parents, **more}


def write_sitemap(folder, start, *selectors, **more):
    path = folder / "sitemap.json"
    path.write_text(json.dumps({"_id": "test", "startUrl": start, "selectors": selectors, **more}))
    return path
