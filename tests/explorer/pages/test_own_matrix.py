from browsing import expect, plot, settle

VOTES = "member;party;tax;war;farm\n" + "".join(
    f"m{i};{'red' if i % 2 else 'blue'};{'yes' if i % 2 else 'no'};{'ny'[i % 3 > 0]};0,{i}\n"
    for i in range(1, 10)
)


def give(page, content):
    file = {"name": "votes.csv", "mimeType": "text/csv", "buffer": content.encode()}
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.locator(".st-key-matrix_file input[type=file]").set_input_files(file)
    settle(page)
    page.get_by_role("button", name="Fit this matrix").click()
    settle(page)


def test_a_matrix_gets_a_biplot_and_survives_a_bad_upload(visit):
    page = visit("data?data=matrix&corpus=tiny")
    give(page, VOTES)
    expect(plot(page, "biplot")).to_contain_text("tax")
    expect(plot(page, "Fitted")).to_contain_text("m3, red")
    expect(page.get_by_test_id("stAlert")).to_contain_text("label the rows, and are not data")
    page.get_by_text("Choose the files").click()
    give(page, "a,b\n3,4\n5,6\n7,9\n")
    expect(page.get_by_test_id("stAlert").first).to_contain_text("not a proportion")
    expect(plot(page, "biplot")).to_contain_text("tax")
