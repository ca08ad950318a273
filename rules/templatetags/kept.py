"""Django's ``url`` and ``translate`` tags, which remember what they gave.

Every tap draws a dozen of each, and the answer depends only on the arguments and the language.
"""

from functools import lru_cache

from django import template
from django.template import Context, Node, defaulttags
from django.template.base import Parser, Token
from django.templatetags import i18n
from django.urls import NoReverseMatch, get_script_prefix, reverse
from django.utils.html import escape
from django.utils.translation import get_language

register = template.Library()


@register.tag
def url(parser: Parser, token: Token) -> Node:
    return _Address(defaulttags.url(parser, token))


@register.tag
def translate(parser: Parser, token: Token) -> Node:
    node = i18n.do_translate(parser, token)
    _tag, *words = token.split_contents()
    literal = all(word == "context" or word[0] in "\"'" for word in words)
    return _Words(node) if literal else node


class _Address(Node):
    child_nodelists = ()

    def __init__(self, node: defaulttags.URLNode) -> None:
        self.node = node

    def render(self, context: Context) -> str:
        node = self.node
        arguments = tuple(argument.resolve(context) for argument in node.args)
        if node.kwargs or not all(type(argument) in (int, str) for argument in arguments):
            return node.render(context)
        try:
            address = _address(node.view_name.resolve(context), arguments, get_script_prefix())
        except NoReverseMatch:
            return node.render(context)
        if node.asvar:
            context[node.asvar] = address
            return ""
        return escape(address) if context.autoescape else address


@lru_cache(maxsize=2048)
def _address(name: str, arguments: tuple[int | str, ...], prefix: str) -> str:
    """The prefix is only part of the cache's key. No address depends on the language."""
    return reverse(name, args=arguments)


class _Words(Node):
    child_nodelists = ()

    def __init__(self, node: Node) -> None:
        self.node = node
        self.rendered: dict[tuple[str | None, bool], str] = {}

    def render(self, context: Context) -> str:
        key = get_language(), context.autoescape
        if key not in self.rendered:
            self.rendered[key] = self.node.render(context)
        return self.rendered[key]
