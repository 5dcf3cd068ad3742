"""Working a player in a browser, wherever it is shown."""

import pytest
from playwright.sync_api import expect

needs_chromium = pytest.mark.browser
# Text that is under 12 px on screen, sticks out of the player, or lies on other text.
FAULTS = """node => {
    const faults = [], boxes = [], bounds = node.getBoundingClientRect();
    const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const text = walker.currentNode, parent = text.parentElement, words = text.data.trim();
        if (!words || !parent.checkVisibility() || parent.closest(".sl-spoken, select")) continue;
        const scale = parent.getScreenCTM?.().a ?? 1;
        if (parseFloat(getComputedStyle(parent).fontSize) * scale < 11.9) {
            faults.push(`small: ${words}`);
        }
        if (parent.getAttribute("x")?.includes(" ")) continue; // a board's digits, placed singly
        const range = document.createRange();
        range.selectNode(text);
        for (const box of range.getClientRects()) {
            if (box.right > bounds.right + 1 && !parent.closest(".sl-scroll")) {
                faults.push(`outside: ${words}`);
            }
            const pane = parent.closest(".sl-scroll")?.getBoundingClientRect() ?? bounds;
            if (box.left < pane.left || box.right > pane.right) continue;
            for (const [other, those] of boxes) {
                const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
                const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
                if (across > 1 && down > 4) faults.push(`overlap: ${words} and ${those}`);
            }
            boxes.push([box, words]);
        }
    }
    return faults;
}"""


def press(stepper, name):
    stepper.get_by_role("button", name=name, exact=True).click()


def number(stepper):
    return stepper.get_by_role("textbox", name="Step")


def type_step(stepper, step):
    number(stepper).fill(str(step))
    number(stepper).press("Enter")


def sees(stepper, words):
    expect(stepper.get_by_role("img", name=words).first).to_be_visible()


def at(stepper, step, words):
    expect(number(stepper)).to_have_value(f"{step:,}")
    expect(stepper.locator(".sl-lanes")).to_contain_text(words)


def move(stepper):
    """Move the slider by one, and see the frame change."""
    slider, said = stepper.get_by_role("slider"), stepper.locator("[data-part=said]")
    if slider.get_attribute("max") != "0":
        before = said.text_content()
        slider.press("ArrowRight" if slider.input_value() == "0" else "ArrowLeft")
        expect(said).not_to_have_text(before)
