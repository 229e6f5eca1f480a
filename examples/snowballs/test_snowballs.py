from projections.testing import check_secrecy


def test_secrets_are_kept():
    assert check_secrecy("snowballs")  # how many pairs of fights it compared
