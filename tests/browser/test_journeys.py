import re

import pytest
from playwright.sync_api import expect

from benchmarks.driving import menu, serving


def step(page):
    return page.locator(".stepper .current i")


def advance(page, *steps):
    for number in steps:
        page.get_by_role("button", name="Next").click()
        expect(step(page)).to_have_text(str(number))


def fresh_cells(page, meaning):
    return page.locator(f"td.fresh.is-{meaning}")


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def set_slider(page, name, share):
    """Click a slider's track at a share of its length."""
    slider = page.get_by_test_id("stSlider").filter(has_text=name)
    track, thumb = slider.bounding_box(), slider.get_by_role("slider").bounding_box()
    page.mouse.click(track["x"] + share * track["width"], thumb["y"] + thumb["height"] / 2)


def upload(page, raw, name="table.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": raw}
    page.locator("input[type=file]").first.set_input_files(file)


def test_the_lesson_then_a_real_file(visit, penguins_file):
    page = visit()
    expect(page.get_by_text("minutes from order to door")).to_be_visible()
    expect(fresh_cells(page, "prediction")).to_have_text(["33.6"] * 5)
    advance(page, 2)
    expect(fresh_cells(page, "residual")).to_have_text(["-3.6", "11.4", "8.4", "-18.6", "2.4"])
    advance(page, 3)
    expect(fresh_cells(page, "output")).to_have_text(["-3.6", "9.9", "9.9", "-18.6", "2.4"])
    page.locator("tbody tr").nth(1).click()
    expect(page.locator(".worked")).to_have_text("(11.4 + 8.4) / 2 = 9.9")
    advance(page, 4)
    expect(fresh_cells(page, "prediction")).to_have_text(
        ["33.24", "34.59", "34.59", "31.74", "33.84"]
    )
    expect(fresh_cells(page, "residual")).to_have_text(["-3.24", "10.41", "7.41", "-16.74", "2.16"])

    set_slider(page, "Learning rate", 0.49 / 0.99)
    expect(page).to_have_url(re.compile(r"learning_rate=0\.5$"))
    expect(fresh_cells(page, "prediction").first).to_have_text("31.80")

    upload(page, penguins_file.read_bytes(), "penguins.csv")
    choose(page, "Target to predict", "body_mass_g")
    expect(page.locator(".worked")).to_have_text("1437000 / 342 = 4201.8")
    advance(page, 2, 3, 4, 5, 3)
    expect(page.locator(".tree > svg")).to_contain_text("species")
    advance(page, 4, 5)
    expect(page.locator(".counter")).to_have_text("Tree 2/20")
    expect(page.locator(".js-plotly-plot .point")).to_have_count(1)


def test_keys_play_and_a_link_to_the_step(visit, server):
    page = visit("?n_estimators=2&learning_rate=0.3")
    expect(page.get_by_role("button", name="Next")).to_be_enabled()
    for key, number in (("ArrowRight", 2), ("ArrowRight", 3), ("ArrowLeft", 2)):
        page.keyboard.press(key)
        expect(step(page)).to_have_text(str(number))
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Finished")).to_be_disabled()
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.get_by_role("button", name="Link to this step").click()
    link = page.get_by_test_id("stCode").inner_text().strip()
    again = visit(link.removeprefix(server))
    expect(again.locator(".story")).to_have_text(page.locator(".story").text_content())


@pytest.mark.parametrize(("locale", "scheme"), [("en-US", "light"), ("zh-CN", "dark")])
@pytest.mark.parametrize("data", ["delivery", "penguins", "penguins_species"])
def test_every_step_fits_a_laptop_and_nothing_moves(visit, data, locale, scheme):
    page, places = visit(f"?data={data}", locale=locale, color_scheme=scheme), set()
    expect(page.locator("html")).to_have_attribute("lang", re.compile(locale[:2]))
    for number in range(1, 6):
        page.locator(".stepper button").nth(number - 1).click()
        expect(step(page)).to_have_text(str(number))
        expect(page.locator(".js-plotly-plot")).to_be_in_viewport(ratio=1)
        boxes = [
            page.locator(each).bounding_box() for each in (".st-key-next", ".table-panel", ".chart")
        ]
        places.add(str([(round(box["x"]), round(box["y"])) for box in boxes]))
    assert len(places) == 1


@pytest.mark.parametrize("width", [390, 1366])
def test_a_deep_tree_stays_legible(visit, width):
    page = visit("?data=penguins&max_depth=6&at=3", width=width)
    leaf = page.locator(".tree .end").filter(visible=True)
    expect(leaf).to_have_count(1)
    assert leaf.bounding_box()["height"] >= 16
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_deep_link_to_a_cold_server(visit):
    with serving() as (address, _):
        page = visit("the_maths?lang=zh&data=rent", at=address)
        expect(menu(page, "五个步骤")).to_be_visible()
        expect(page.locator(".worked")).to_contain_text("1418")
        page.close()


def test_an_edit_survives_a_change_of_page_and_language(visit):
    page = visit("your_data")
    page.get_by_role("radio", name="Edit this table").click()
    grid = page.get_by_test_id("data-grid-canvas")
    expect(grid.locator("td").filter(has_text="30")).to_have_count(1)
    box = grid.bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] - 40, box["y"] + 50, delay=100)
    page.locator(".gdg-input").fill("80")
    expect(page.locator(".gdg-input")).to_have_value("80")
    page.keyboard.press("Enter")
    expect(page.get_by_text("80 · 45")).to_be_visible()
    menu(page, "Five steps").click()
    expect(page.locator(".worked")).to_contain_text("= 43.6")
    page.get_by_role("radio", name="简体中文").click()
    expect(page.get_by_role("button", name="下一步")).to_be_visible()
    menu(page, "你的数据").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="下载为 CSV").click()
    assert (
        saved.value.path()
        .read_bytes()
        .startswith("\ufeffRestaurant ID,Order price,Items,Minutes\r\n2,36,2,80".encode())
    )


def test_a_paste_waits_through_a_change_of_view_and_loads_in_one_click(visit):
    page = visit("your_data")
    box, table = page.get_by_role("textbox", name="Copy cells"), "size\trent\n1\t5\n2\t7\n"
    page.get_by_role("radio", name="Paste").click()
    box.fill(table)
    page.get_by_role("radio", name="Upload a file").click()
    expect(box).to_be_hidden()
    page.get_by_role("radio", name="Paste").click()
    expect(box).to_have_value(table)
    box.fill(table + "3\t9\n")
    page.get_by_role("button", name="Use this table").click()
    expect(page.get_by_text("Rows that train: 3")).to_be_visible()


def test_a_second_upload_takes_the_place_of_the_first(visit):
    page = visit()
    for name in ("first", "second"):
        upload(page, f"{name},y\n1,2\n2,5\n3,9\n".encode(), f"{name}.csv")
        expect(page.locator("table.rows")).to_contain_text(name)
    menu(page, "Your data").click()
    expect(page.get_by_text("second.csv. Rows that train: 3")).to_be_visible()
    expect(page.get_by_role("combobox", name="Data", exact=True)).to_have_value("Yours: second.csv")


def test_names_show_letter_for_letter(visit, markup_csv):
    page = visit()
    upload(page, markup_csv)
    expect(page.locator("table.rows thead")).to_contain_text("<i>zone</i> & *x*")
    expect(page.locator(".ytitle")).to_have_text("=2*3")
    menu(page, "Predict").click()
    page.get_by_role("radio", name="What if?").click()
    expect(page.locator(".xtitle")).to_have_text("<i>zone</i> & *x*")
    expect(page.locator(".st-key-typed_row small")).to_have_text(
        ["<i>zone</i> & *x*", "cost, $ [$<9]", ":blue[n_a_]"]
    )


def test_a_node_opens_by_mouse_and_by_keyboard(visit):
    page = visit("inside_a_tree")
    page.locator("svg .question").filter(has_text="44.5").click()
    expect(page.locator(".worked")).to_contain_text("90.75")
    page.locator("svg .leaf").filter(has_text="9.9").press("Enter")
    expect(page.get_by_text("stopped at the depth limit of 3")).to_be_visible()


def test_dragging_through_the_trees_needs_no_server(visit):
    page = visit("experiments")
    curve = page.locator(".js-line").first
    before = curve.get_attribute("d")
    page.evaluate("() => { WebSocket.prototype.send = () => { window.asked = true; }; }")
    box = page.locator(".scrubber input").bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=4)
    expect(page.locator(".scrubber b")).to_have_text("Trees so far: 20")
    assert curve.get_attribute("d") != before
    assert not page.evaluate("window.asked")
