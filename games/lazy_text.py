from typing import TYPE_CHECKING

# Text for the user, which may be translated lazily. The stubs that can say so are not there at run time.
if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as LazyText
else:
    LazyText = str

__all__ = ["LazyText"]
