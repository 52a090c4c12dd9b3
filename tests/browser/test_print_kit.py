from pypdf import PdfReader


def test_a_host_downloads_parts_of_the_print_kit(server, new_page):
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto(f"{server.address.rstrip('/')}/prepare?scenario=example")
    page.wait_for_selector(".prepare[aria-busy=false]")
    page.get_by_text("Print kit").click()
    for part in ("Cover page", "Players’ map", "Game master’s map", "Character cards"):
        page.get_by_label(part).uncheck()
    page.get_by_label("Paper size").select_option("letter")
    with page.expect_download() as download:
        page.get_by_role("button", name="Make the PDF").click()
    pages = PdfReader(download.value.path()).pages
    assert download.value.suggested_filename.endswith(".pdf")
    assert (len(pages), pages[0].mediabox.width) == (6, 612)
