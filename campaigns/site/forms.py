"""Makes ``{{ form }}`` and ``{{ field.as_field_group }}`` draw the site's own fields."""

from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
