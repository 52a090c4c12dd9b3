"""Plays a seat through its page, by clicks alone, as a person would."""

from playwright.sync_api import expect

ASKED = "action-panel[data-state]:not([data-state=waiting])"


class Player:
    def __init__(self, page):
        self.page = page

    def topic(self):
        """Waits until the page asks something, or the match is over."""
        return self.page.wait_for_selector(ASKED, timeout=60_000).get_attribute("data-state")

    def point(self, square):
        script = """([x, y]) => {
            const board = document.querySelector("game-board");
            board.camera.follow([x, y], { smooth: false });
            const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(board.firstChild.getScreenCTM());
            return [point.x, point.y];
        }"""
        return self.page.evaluate(script, square)

    def tap(self, square):
        self.page.mouse.click(*self.point(square))

    def offer(self, label):
        self.page.locator(".offer").get_by_text(label, exact=True).click()

    def confirm(self):
        self.page.locator(".confirm:enabled").click()

    def end_turn(self):
        self.page.locator(".end-turn").click()
        if self.page.locator(".plan .confirm").count():
            self.confirm()

    def give(self, answer, offers):
        """Click together an answer, given the labels of the offers that it could come from."""
        aims = ("target", "targets", "square", "path", "slot")
        wanted = {key: value for key, value in answer.items() if key not in aims}
        index, offer = next(
            (index, offer) for index, offer in enumerate(offers) if wanted.items() <= offer["answer"].items()
        )
        if self.topic() != "turn":
            self.page.locator(".choice").nth(index).click()
            if not offer["aim"]:
                return
        elif offer["group"] == "end":
            self.end_turn()
            return
        else:
            self.offer(offer["label"])
            if offer["variant"]:
                self.page.locator(".chip:not(.target)").get_by_text(offer["variant"], exact=True).click()
        if offer["aim"] and offer["aim"]["field"] == "square":
            square = answer["square"] or answer["path"][-1]
            if len(offer["aim"]["choices"]) > 1 or offer["answer"]["do"] in ("move", "choose"):
                self.tap(square)
        elif offer["aim"] and len(offer["aim"]["choices"]) > 1:
            target = answer.get("target") or answer["targets"][0]
            self.page.locator(".chip.target").nth(offer["aim"]["choices"].index(target)).click()
        self.confirm()

    def expect_log(self, text):
        expect(self.page.locator("log-panel")).to_contain_text(text)
