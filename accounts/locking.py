from accounts.models import User


def lock_user(user: User) -> User | None:
    """Lock the account and read it afresh, unless it has been deleted. Take this lock before any campaign's.

    It is the weaker lock, which lets foreign keys be checked: a move that holds its campaign's lock checks its seat's.
    """
    return User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()
