"""Tables and lists of exceptions are read rightly, or refused."""

import pytest

from patgen_nn import Hyphenator, InputError, fix
from patgen_nn.correct.impose import read_corrections
from patgen_nn.language.settings_file import named_language
from patgen_nn.lists.hyphenated import read_hyphenated
from patgen_nn.lists.word_list import read_words

USER_DICTIONARY = "OOoUserDict1\nlang: <none>\ntype: positive\n---\nkó=dos=árok\nstrand=\nkörtefa\n"
TWO_WAYS = "word,current,correct\nmotor,mo-tor,mot-or\nsátor,sá-tor,\n"


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("word,pos,hyphenated\nszemüveg,noun,szem-üveg\n", ["szem-üveg"]),
        ("szemüveg,noun,szem-üveg\n", ["szem-üveg"]),
        ("pos;hyphenated\nnoun;szem-üveg\nnoun;strand\n", ["szem-üveg", "strand"]),
        ("old,hyphenated\nsze-mü-veg,szem-üveg\n", ["szem-üveg"]),
        ("id,word,hyphenated\n1,alma,al-ma\n2,körte,kör-te\n", ["al-ma", "kör-te"]),
        ("1\tal-ma\n2\tkör-te\n", ["al-ma", "kör-te"]),
        ("al-ma,alma\nstrand,strand\n", ["al-ma", "strand"]),
        (USER_DICTIONARY, ["kó-dos-árok", "strand"]),
        (USER_DICTIONARY + "as[z]szon[y]nyal\n", ["kó-dos-árok", "strand", "as^szon^nyal"]),
        ("% mine\n\\hyphenation{al-ma strand % fa-ló\n Kör-te}\n", ["al-ma", "strand", "kör-te"]),
    ],
)
def test_the_right_cells_are_read(text, marked, write):
    path = write("list.txt", text)
    assert read_corrections(path, named_language("hu")) == marked
    listed = read_hyphenated(path)
    assert (listed.marked, listed.weights) == (marked, [1] * len(marked))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TWO_WAYS, r":1: the columns 2 \('current'\), 3 \('correct'\) .* --column"),
        ("Hibás;Helyes\nkó-do-sá-rok;kó-dos-árok\n", r"1 \('hibás'\), 2 \('helyes'\)"),
        ("al-ma, kör-te, ba-rack\n", r"1 \('al-ma'\), 2 \('kör-te'\), 3 \('ba-rack'\)"),
        ("fa\n" * 300 + "al-ma, kör-te\n", ":301: the columns"),
        ("al-ma,7,3\nkör-te,2,9\n", "could each be the weight"),
        ("\\hyphenation{al-ma\n", ":1: the brace"),
        (USER_DICTIONARY.replace("positive", "negative"), "accepted words"),
    ],
    ids=range(7),
)
def test_what_could_be_read_two_ways_is_refused(text, message, write):
    path = write("list.txt", text)
    with pytest.raises(InputError, match=message):
        read_corrections(path, named_language("hu"))
    with pytest.raises(InputError, match=message):
        read_hyphenated(path)


@pytest.mark.parametrize("column", ["Correct", "3"])
def test_the_option_chooses_and_an_empty_cell_is_named(column, toy, write):
    fixed = fix(lang=toy, files=[write("list.csv", TWO_WAYS)], column=column)
    assert Hyphenator(toy).words(["motor", "sátor"]) == ["mot-or", "sá-tor"]
    assert "line 3: 'sátor sá-tor ': nothing in column 3" in fixed.notes[1]


def test_a_header_tells_the_weight_from_other_numbers(write):
    path = write("list.csv", "count,word,length\n70,alma,4\n3,körte,5\n")
    assert (read_words(path).words, read_words(path).counts) == (["alma", "körte"], [70, 3])


def test_words_side_by_side_are_not_dropped_in_silence(write):
    assert (
        "only column 1" in read_words(write("list.txt", "alma, körte, barack\n")).skipped[0].cause
    )


def test_a_user_dictionary_may_replace_a_letter(write):
    listed = read_hyphenated(write("user.dic", USER_DICTIONARY + "zuc[1k]ker=rü=be\n"))
    assert listed.marked[-1] == "zuc^ker-rü-be"
    assert listed.language.breaks(listed.marked[-1])[0].split("zuckerrübe") == ("zuk", "kerrübe")


@pytest.mark.parametrize("word", ["alma", "kó dos"])
def test_a_correction_beside_another_word_is_refused(word, write):
    table = write("list.csv", f"word,hyphenated\n{word},kó-dos\nmotor,mo-tor\nsátor,sá-tor\n")
    with pytest.raises(InputError, match=r"list.csv:2: "):
        read_corrections(table, named_language("hu"))
