from sites.server import Site


def test_a_page_with_offered_values_opens_at_its_top(user):
    facts = "".join(f"<dt>{name}<dd>{name} of it" for name in ("Colour", "Maker", "Origin", "Finish"))
    with Site() as site:
        site.routes["/"] = f"<div style='height: 3000px'>Stool</div><dl>{facts}</dl>"
        user.open(site.url("/"))
        assert "labelled values" in user.notice("suggestion")
        user.show_page()
        assert user.marked("match")
        assert user.script("scrollY") == 0
