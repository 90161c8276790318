from dueltable.memo import last_result


def test_only_the_very_same_arguments_reuse_the_last_result():
    calls = []
    length = last_result(lambda items: calls.append(items) or len(items))
    one, equal = [1, 2], [1, 2]
    assert [length(one), length(one), length(equal), length([])] == [2, 2, 2, 0]
    assert len(calls) == 3
