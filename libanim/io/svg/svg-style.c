/* Which value each property has on an element. */
#include "io/svg/svg-reader.h"

#include <glib/gi18n-lib.h>

/* In the order of SvgProperty. */
static const char *const names[SVG_N_PROPERTIES] = {
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-opacity",
  "fill-rule",
  "stroke-width",
  "stroke-linecap",
  "stroke-linejoin",
  "stroke-miterlimit",
  "stroke-dasharray",
  "stroke-dashoffset",
  "paint-order",
  "color",
  "visibility",
  "clip-rule",
  "font-family",
  "font-weight",
  "font-style",
  "font-stretch",
  "font-variant",
  "text-anchor",
  "letter-spacing",
  "dominant-baseline",
  "white-space",
  "opacity",
  "font-size",
  "display",
  "overflow",
  "transform",
  "clip-path",
  "stop-color",
  "stop-opacity",
};

/* Properties that change the look and are not kept, and the values with which they change nothing. */
#define UNSUPPORTED                                                                                                 \
  "filter mask mask-image marker marker-start marker-mid marker-end mix-blend-mode vector-effect transform-origin " \
  "text-decoration text-decoration-line text-transform text-shadow word-spacing baseline-shift alignment-baseline " \
  "writing-mode direction inline-size shape-inside textLength rotate scale translate pathLength animation "         \
  "animation-name background background-color shape-rendering color-interpolation"
#define IDLE                                                                                                   \
  "none normal auto initial inherit 0 0px 0pt 0% baseline lr lr-tb horizontal-tb ltr geometricPrecision sRGB transparent"

/* "italic bold 12px/14px Serif" */
static void
set_font (SvgReader *reader, SvgStyle *style, const char *value)
{
  while (*value)
    {
      g_autofree char *word = g_strndup (value, strcspn (value, " /"));
      const char *kept = g_string_chunk_insert_const (reader->strings, word);

      value += strcspn (value, " ");
      value += strspn (value, " ");
      if (svg_is_among (word, "italic oblique"))
        style->of[SVG_FONT_STYLE] = kept;
      else if (svg_is_among (word, "bold bolder lighter 100 200 300 400 500 600 700 800 900"))
        style->of[SVG_FONT_WEIGHT] = kept;
      else if (g_str_equal (word, "small-caps"))
        style->of[SVG_FONT_VARIANT] = kept;
      else if (!g_str_equal (word, "normal"))
        {
          style->of[SVG_FONT_SIZE] = kept;
          style->of[SVG_FONT_FAMILY] = value;
          return;
        }
    }
}

static void
set (SvgReader *reader, SvgStyle *style, const SvgStyle *around, const char *name, const char *value)
{
  for (int i = 0; i < SVG_N_PROPERTIES; i++)
    if (g_str_equal (names[i], name))
      {
        gboolean inherits = g_str_equal (value, "inherit")
                            || (i == SVG_COLOR && g_ascii_strcasecmp (value, "currentColor") == 0);

        style->of[i] = inherits ? around->of[i] : *value && !g_str_equal (value, "initial") ? value : NULL;
        return;
      }
  if (g_str_equal (name, "font"))
    set_font (reader, style, value);
  else if (svg_is_among (name, UNSUPPORTED) && *value && !svg_is_among (value, IDLE))
    svg_note (reader, _ ("“%s” is not supported, so what has it is drawn without"), name);
}

static double
find_em (SvgReader *reader, const char *size, double around)
{
  static const struct
  {
    const char *name;
    double pixels;
  } named[] = { { "xx-small", 9 }, { "x-small", 10 }, { "small", 13 },   { "medium", 16 },
                { "large", 18 },   { "x-large", 24 }, { "xx-large", 32 } };

  for (gsize i = 0; size && i < G_N_ELEMENTS (named); i++)
    if (g_str_equal (named[i].name, size))
      return named[i].pixels;
  if (svg_is_among (size, "larger smaller"))
    return *size == 'l' ? around * 1.2 : around / 1.2;
  return fmax (
      0, svg_length (reader, &(SvgStyle){ .em = around, .viewport.x = around }, size, SVG_ACROSS, around));
}

static const char *
keep_stripped (SvgReader *reader, const char *value)
{
  if (!*value || (!g_ascii_isspace (*value) && !g_ascii_isspace (value[strlen (value) - 1])))
    return value;

  g_autofree char *stripped = g_strstrip (g_strdup (value));

  return g_string_chunk_insert_const (reader->strings, stripped);
}

SvgStyle
svg_style_of (SvgReader *reader, const xmlNode *node, const SvgStyle *around)
{
  g_autoptr (GArray) declarations = svg_list_declarations (reader, node);
  SvgStyle style = *around;

  for (int i = SVG_OPACITY; i < SVG_N_PROPERTIES; i++)
    style.of[i] = NULL;
  for (const xmlAttr *at = node->properties; at; at = at->next)
    {
      const char *value = at->children && at->children->content ? (const char *) at->children->content : "";

      if (!svg_spend (reader, 1 + strlen (value) / 64))
        break;
      if (!at->ns)
        set (reader, &style, around, (const char *) at->name, keep_stripped (reader, value));
      else if (g_str_equal (at->name, "space"))
        style.of[SVG_WHITE_SPACE] = g_str_equal (value, "preserve") ? "pre" : NULL;
    }
  for (guint i = 0; i < declarations->len; i++)
    set (reader, &style, around, g_array_index (declarations, SvgDeclaration, i).name,
         g_array_index (declarations, SvgDeclaration, i).value);
  style.em = find_em (reader, style.of[SVG_FONT_SIZE], around->em);
  return style;
}

SvgStyle
svg_style_in_place (SvgReader *reader, const xmlNode *node, AnimPoint viewport)
{
  SvgStyle around = { .em = 16, .viewport = viewport };

  if (node->parent && node->parent->type == XML_ELEMENT_NODE)
    around = svg_style_in_place (reader, node->parent, viewport);
  return svg_style_of (reader, node, &around);
}
