"""The recipe that `pagepluck demo -o` runs."""

from pagepluck.core.recipe import Column, Fetch, Level, Recipe, Take


def shop_recipe(url: str) -> Recipe:
    """Return the recipe for every book of the shop at `url`, with the facts from its own page."""
    return Recipe(
        start=(url,),
        rows="//article[@class='book']",
        next="//a[@rel='next']",
        columns=(
            Column("Title", ".//h3/a"),
            Column("Author", ".//p[@class='author']"),
            Column("Price", ".//p[@class='price']", type="number"),
            Column("Rating", ".//span[@class='rating']", type="number"),
            Column("Link", ".//h3/a", take=Take.LINK, type="link"),
        ),
        follow=Level(
            link=".//h3/a",
            columns=(
                Column("Genre", _fact("Genre")),
                Column("Published", _fact("Published"), type="date"),
                Column("Pages", _fact("Pages"), type="number"),
                Column("ISBN", _fact("ISBN")),
            ),
        ),
        fetch=Fetch(delay=0),
    )


def _fact(label: str) -> str:
    return f"//th[.='{label}']/following-sibling::td"
