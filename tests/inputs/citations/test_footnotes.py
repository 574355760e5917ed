"""Which notes cite a work. In each case, the notes that do are marked with a star."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scisumm.inputs.citations.finding import find_in
from scisumm.inputs.documents.works import Work

TITLE = "Counting Sheep in Open Fields: A History of the Tally"
CHICAGO = f"*Ann Lee, {TITLE} (Leeds: Hill Press, 2010), 12."
OTHER = "Bo Kim, Goats on Steep Hills (York: Vale Press, 2001), 3."
SEQUEL = "Ann Lee, Counting Geese in Winter (Leeds: Hill Press, 2014), 8."

CASES = {
    "ibid": [OTHER, "Ibid., 4.", CHICAGO, "*Ibid.", "*See also ibid., pp. 14–15.", OTHER, "Ibid."],
    "bluebook": [
        f"*See, e.g., Ann B. Lee & Carl Wu, {TITLE}, 98 Farm L. Rev. 101, 105 (2010).",
        "*Id. at 107.",
        "*See id. at 109 (noting that the tally was kept by children).",
        "Shepherd v. Flock, 12 U.S. 34, 36 (1950).",
        "Id.",
        "*Lee & Wu, supra note 1, at 110.",
        "Lee & Park, supra note 9, at 3.",
        "See supra note 1 and accompanying text.",
        "*But see Lee & Wu, supra note 1, at 111; Kim, supra note 30, at 4.",
        "Id. at 5.",
    ],
    "oscola": [
        f"*A Lee, ‘{TITLE}’ (2010) 73 MLR 101, 105.",
        "*ibid 106.",
        "B Kim, Goats on Steep Hills (OUP 2001) 3.",
        "*Lee (n 1) 107.",
        "Kim (n 3) 9.",
        "*Kim (n 3) 9 and Lee (n 1) 108.",
        "*Lee, above n 1, 109.",
        "*See note 1 above.",
        "See note 3 above.",
    ],
    "op. cit.": [CHICAGO, OTHER, "*Lee, op. cit., p. 40.", "Kim, op. cit.", "*A. Lee, loc. cit."],
    "short titles": [
        CHICAGO,
        SEQUEL,
        "*Lee, Counting Sheep, 40.",
        "Lee, Counting Geese, 9.",
        "Ibid., 10.",
        "*Kim, Goats, 7; Lee, “Open Fields,” 41; Wu, Dogs, 2.",
        "Lee, Counting, 3.",
    ],
    "a bare name": [CHICAGO, OTHER, "*Lee, 44.", "*Ibid., 45.", "Lee was born in a barn.", "Ibid."],
    "two works by one author": [
        CHICAGO,
        SEQUEL,
        "Lee, op. cit., 4.",
        "Lee, 44.",
        "*Lee, supra note 1, at 4.",
        "Lee, supra note 2, at 4.",
    ],
    "two works in the note pointed to": [
        f"{CHICAGO[:-1]}; {SEQUEL}",
        "Ibid.",
        "Lee, supra note 1.",
        "*Lee, Counting Sheep, supra note 1, at 3.",
        "Lee, Counting Geese, supra note 1, at 3.",
        "*Counting Sheep, supra note 1, at 9.",
    ],
    "a namesake": [CHICAGO, "Tom Lee, Wool (York, 1999).", "Tom Lee, op. cit.", "Lee (n 2) 4."],
    "a later author": [CHICAGO, "Kim and Lee, op. cit., 3.", "Kim, Wu, and Lee, supra note 7."],
    "biblatex": [
        f"*Lee. {TITLE}. Leeds: Hill Press, 2010.",
        "Lee. Counting Geese. Leeds: Hill Press, 2014.",
        "*Lee, Counting Sheep, see n. 1.",
        "*Ibid., p. 3.",
        "Idem, Counting Geese.",
        "*Idem, Counting Sheep, p. 4.",
        "Lee, see n. 2.",
    ],
    "full stops": [
        CHICAGO,
        "Ann Lee. Counting Geese. Leeds, 2014.",
        "Lee, op. cit.",
    ],
    "other co-authors": [CHICAGO, "Lee et al., op. cit.", "Lee et al. (2010) disagree."],
    "the name in a title": [CHICAGO, "Kim, Reply to Lee, 5.", "Kim, ‘On Lee’, 5.", "*Lee, 6."],
    "three authors": [
        f"*Ann Lee, Bo Kim & Carl Wu, {TITLE}, 98 Farm L. Rev. 101 (2010).",
        "*Lee, Kim & Wu, supra note 1, at 4.",
        "*Lee et al., op. cit.",
        "Lee, op. cit.",
        "Kim, supra note 9.",
    ],
    "an archive after it": [CHICAGO, "Interview with the author.", "Ibid.", "Lee v. Flock, 3."],
    "a stale number": [CHICAGO, OTHER, "*Lee, supra note 2, at 9."],
    "idem": [CHICAGO, "Idem, Counting Geese (Leeds, 2014).", "Ibid.", "Lee, op. cit."],
    "idem for the work": [f"*{SEQUEL[:-1]}; idem, {TITLE} (Leeds, 2010).", "*Lee, Counting Sheep."],
    "the same journal": [CHICAGO, "Ibid. 45, 123 (1990)."],
    "ibid within a note": [f"*{OTHER} See also {CHICAGO[1:]}", f"{OTHER} Ibid., 5, is wrong."],
    "two works without a semicolon": [f"{CHICAGO} {OTHER}", "Ibid.", f"*{OTHER} {CHICAGO[1:]}"],
    "quoted in another": [f"*Wu, Dogs, 3, quoted in {CHICAGO[1:]}", "Ibid."],
    "in a remark": [
        f"*The tally was cut in wood, as is shown at length in Ann Lee’s {TITLE} (Leeds, 2010).",
        "*This is doubtful, though Lee, Counting Sheep, 90, accepts it.",
    ],
    "author and year": [
        f"*Lee, A., & Wu, C. (2010, May 4). {TITLE}. Farm News. https://example.org/a",
        "*Id.",
        "*Lee and Wu (2010) find the same.",
        "Lee, A., & Wu, C. (2014). Counting geese in winter. Farm News.",
        "Lee and Wu (2014) do not.",
    ],
    "a name given for later use": [
        f"*Wool Board, {TITLE} 4 (2010) [hereinafter Tally Report].",
        OTHER,
        "*Tally Report, supra note 1, at 9.",
    ],
    "a chapter of the book": [
        f"Bo Kim, ‘Goats’, in Ann Lee (ed.), {TITLE} (Leeds, 2010).",
        "Ibid.",
    ],
    "a title that opens alike": [
        CHICAGO,
        "Ann Lee, Counting Sheep in Open Fields, 1900–1950 (Leeds: Hill Press, 2016).",
        "Lee, Counting Sheep, 4.",
    ],
}


def markdown(notes, references=""):
    body = " ".join(f"The flock of farm {n} was small.[^{n}]" for n in range(1, len(notes) + 1))
    defined = "\n".join(f"[^{n}]: {text.lstrip('*')}" for n, text in enumerate(notes, 1))
    return f"# Herding by night\n\n## Introduction\n\n{body}\n\n{references}\n\n{defined}".encode()


def found(notes, work, references=""):
    return [one.text for one in find_in(markdown(notes, references), "a.md", work).citances]


def starred(notes):
    return [f"The flock of farm {n} was small." for n, x in enumerate(notes, 1) if x[0] == "*"]


@pytest.mark.parametrize("notes", CASES.values(), ids=CASES)
def test_notes_that_cite_a_title(notes):
    assert found(notes, Work(TITLE)) == starred(notes)


@pytest.mark.parametrize("case", [name for name in CASES if name != "a name given for later use"])
def test_notes_that_cite_a_paper_whose_author_is_known(case):
    assert found(CASES[case], Work(TITLE, "Lee", year=2010)) == starred(CASES[case])


@pytest.mark.parametrize(
    ("title", "notes"),
    [
        (
            "Counting Sheep",
            ["*ANN LEE, COUNTING SHEEP 12–14 (2d ed. 2010).", "*LEE, supra note 1."],
        ),
        ("Counting Sheep", ["Bo Kim, Counting Sheep in Wales (2001).", "Kim, Counting Sheep, 4."]),
        ("Power", ["*Ann Lee, Power (2010).", "Bo Kim, Land, Power, and Sheep (2001).", "Ibid."]),
        (
            "Wool in 1700 and After; Or, Sheep",
            ["*A. Lee, Wool in 1700 and After; Or, Sheep (2010)."],
        ),
    ],
)
def test_short_and_punctuated_titles(title, notes):
    assert found(notes, Work(title)) == starred(notes)


def test_a_known_author_tells_the_work_from_another_of_its_title():
    notes = [
        f"Bo Kim, {TITLE} (York, 1990).",
        "Ibid.",
        "*Ann Lee, Counting Sheep in Open Fields (2010).",
    ]
    assert found(notes, Work(TITLE, "Lee", year=2010)) == starred(notes)


def test_a_note_without_a_title_is_matched_by_its_volume_and_page():
    notes = ["B. Kim, J. Farm 9, 1 (2010).", "*See also A. Lee, J. Farm 9, 101 (2010).", "*Ibid."]
    assert found(notes, Work(TITLE, "Lee", year=2010, volume="9", page="101")) == starred(notes)


def test_notes_that_cite_the_reference_list():
    references = f"## References\n\nKim, Bo. 2001. Goats.\n\nLee, Ann. 2010. {TITLE}."
    notes = ["*See Lee (2010, 4).", "*Ibid., 5.", "Kim (2001).", "*Lee, Counting Sheep, 9."]
    notes += ["*Both Kim (2001) and Lee (2010) say so.", "Ibid."]
    assert found(notes, Work(TITLE), references) == starred(notes)


def test_a_paper_that_cites_others_in_its_notes_does_not_cite_it():
    assert find_in(markdown([OTHER, SEQUEL]), "a.md", Work(TITLE)).outcome == "absent"
    assert find_in(markdown(["It rained in 2010."]), "a.md", Work(TITLE)).outcome == "no list"


@given(st.lists(st.sampled_from([CHICAGO, OTHER, SEQUEL, "Ibid., 7."]), min_size=1, max_size=12))
def test_ibid_stands_for_the_last_full_reference(notes):
    expected, last = [], ""
    for note in notes:
        last = last if note.startswith("Ibid") else note
        expected.append(last or note)
    assert found(notes, Work(TITLE)) == starred(expected)
