"""What the editor's requests and answers have in common."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from tischrunde.core.files import explain
from tischrunde.core.text import Text, UserError

W = TypeVar("W", bound=BaseModel)
Answer = dict[str, Any]


def read_wish(model: type[W], body: bytes) -> W:
    """Only our own validators' complaints are of use to the host."""
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        is_worded = error.errors()[0]["type"] == "value_error"
        raise UserError(explain(error)[0] if is_worded else Text("This request is not allowed.")) from None
