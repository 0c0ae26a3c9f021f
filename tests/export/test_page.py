"""The html export, in headless Chromium."""

import shutil

import pytest
from export_records import AWKWARD, STORY, awkward_records, entity, memory, relation, said

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    # Chromium's sandbox refuses root, as whom CI runs.
    for flag in (
        "--headless",
        "--no-sandbox",
        "--window-size=1200,800",
        "--host-resolver-rules=MAP * ~NOTFOUND",
    ):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as chromium:
        yield chromium


class Page:
    def __init__(self, memx, browser):
        self.memx, self.browser = memx, browser

    def open(self, records, *args):
        self.memx.file("page.html", self.memx("export", "--to", "html", *args, stdin=list(records)).stdout)
        self.browser.get((self.memx.folder / "page.html").as_uri())

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)"
        return self.browser.execute_script(script, selector)

    def click(self, selector, text):
        self.browser.find_elements("css selector", selector)[self.texts(selector).index(text)].click()
        self.browser.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    def filter(self, words):
        box = self.browser.find_element("id", "filter")
        box.clear()
        box.send_keys(words)


@pytest.fixture
def page(memx, browser):
    yield Page(memx, browser)
    assert browser.get_log("browser") == []  # no error, and no request that the page's policy blocked


def test_what_is_known_about_each_person(page):
    page.open(STORY)
    assert page.texts("h2") == ["User"]
    assert page.texts("h3") == ["Facts", "No longer so"]
    assert page.texts(".ties li") == ["lives in Seattle", "lives in Denver"]
    assert page.texts(".over blockquote p") == ["Hi! I live in Denver, near Maya."]
    assert page.texts(".over mark") == ["I live in Denver"]
    page.click("aside span", "Maya Chen")
    assert page.texts(".claim") == ["Maya loves Thai food."]
    page.browser.back()
    page.click(".claim a", "Seattle")
    assert page.texts("h2 + p") == ["location · city in Washington · Wikipedia ↗"]


def test_the_timeline_shows_what_replaced_a_fact(page):
    page.open(STORY)
    page.click("nav a", "Timeline")
    assert page.texts("time") == ["12 Mar 2025", "Feb 2025", "2 May 2024"]
    assert page.texts(".over .change") == ["Until Feb 2025. Then: User lives in Seattle."]


def test_the_graph_leads_to_the_entities(page):
    page.open(STORY)
    page.click("nav a", "Graph")
    assert sorted(page.texts("svg a")) == ["Denver", "Maya Chen", "Seattle", "User"]
    assert page.texts("svg .over title") == ["User lives in Denver"]
    page.click("svg a text", "Denver")
    assert page.texts("h2") == ["Denver"]


def test_the_filter(page):
    page.open(STORY)
    page.filter("THAÏ loves")
    assert page.texts("h2") == ["Maya Chen"]
    page.filter("nobody")
    assert page.texts("main") == ["Nothing matches."]
    page.filter("denver")
    page.click("nav a", "All records")
    assert page.texts("#found") == ["3 records"]
    page.click("#type option", "fact")
    assert page.texts(".claim") == ["User lives in Denver."]


def test_owners_and_authors_are_apart(page):
    notes = [
        memory(f"Author is {name}.", evidence=[said(name, conversation=name, speaker=None)], subject="Author")
        for name in ("one", "two")
    ]
    page.open([*notes, memory("User is Ben.", owner="ben")])
    assert (page.texts("aside li"), page.texts(".claim")) == (["AAuthor1"] * 2, ["Author is one."])
    page.click("#owner option", "ben")
    assert page.texts(".claim") == ["User is Ben."]


def test_text_stays_text(page):
    link = entity("link", "work", wikipedia="javascript:document.title='ran'")
    page.open([*awkward_records(), link], "--title", AWKWARD[3])
    assert sorted(page.texts("aside a > span:nth-child(2)")) == sorted(AWKWARD)
    page.click("nav a", "Timeline")
    assert page.texts(".claim") == page.texts("mark") == AWKWARD
    for view in ("Graph", "All records", "Places and things"):
        page.click("nav a", view)
        assert page.texts("main a") and not page.texts("main :is(script, img)")
    page.click("aside span", "link")
    assert not page.texts("a:not([href^='#'])")
    assert page.browser.title == AWKWARD[3]


def test_context_is_cut_at_whole_words_and_a_uuid_is_short(page):
    place = {"conversation": "ce5f02f3-0101-4ab6-8c49-21d6654a75cd", "start": 50}
    page.open(
        [memory("User is ill.", evidence=[said("I am ill", before="ere now, ", after=" and at h", **place)])]
    )
    assert page.texts("blockquote > *") == ["… now, I am ill and at …", "user · 12 Mar 2025 · ce5f02f3:1"]


def test_no_records(page):
    page.open([])
    assert page.texts("main") == ["There are no records."]


def test_fifty_thousand_records_draw_a_page_at_a_time(page):
    def records():
        for n in range(12_500):
            evidence = [said(f"words {n}", turn=str(n), day=f"{2000 + n % 25}-01-01")]
            yield entity(f"P{n}", evidence=evidence)
            yield memory(f"User knows P{n}.", evidence=evidence, entities=[f"e_P{n}"])
            yield memory(f"P{n} likes tea{n}x.", "preference", evidence, subject=f"P{n}")
            yield relation(f"P{n}", "family", f"P{n // 7}", evidence)

    page.open(records())
    for view in ("Timeline", "Graph", "All records", "People"):
        page.click("nav a", view)
        assert 100 < page.browser.execute_script("return document.querySelectorAll('main *').length") < 2000
    page.click("aside button", "Show more (12,441 left)")
    assert len(page.texts("aside li")) == 120
    page.filter("tea12345x")
    assert page.texts(".claim") == ["P12345 likes tea12345x."]
