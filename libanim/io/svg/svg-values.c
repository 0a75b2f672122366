/* The syntax of SVG's lengths, colours, transforms and links. */
#include "io/css-values.h"
#include "io/svg/svg-reader.h"

#include <glib/gi18n-lib.h>

static gboolean
read_length (const char **inout_text, const SvgStyle *style, SvgAxis axis, double *out_length)
{
  AnimPoint port = style->viewport;
  const double whole[] = { port.x, port.y, hypot (port.x, port.y) / G_SQRT2 };
  const struct
  {
    const char *name;
    double pixels;
  } units[] = { { "", 1 },           { "px", 1 },         { "pt", 96 / 72.0 },     { "pc", 16 },
                { "in", 96 },        { "cm", 96 / 2.54 }, { "mm", 96 / 25.4 },     { "q", 96 / 101.6 },
                { "em", style->em }, { "rem", 16 },       { "ex", style->em / 2 }, { "%", whole[axis] / 100 } };
  char unit[8];

  if (!anim_css_read_quantity (inout_text, out_length, unit))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_equal (units[i].name, unit))
      {
        *out_length *= units[i].pixels;
        return fabs (*out_length) < 1e11;
      }
  return FALSE;
}

double
svg_length (SvgReader *reader, const SvgStyle *style, const char *value, SvgAxis axis, double fallback)
{
  const char *text = value;
  double length = 0;

  if (!value || svg_is_among (value, "auto normal"))
    return fallback;
  if (read_length (&text, style, axis, &length) && !*text)
    return length;
  svg_note_value (reader, value);
  return fallback;
}

GArray *
svg_list_lengths (SvgReader *reader, const SvgStyle *style, const char *value, SvgAxis axis)
{
  GArray *lengths = g_array_new (FALSE, FALSE, sizeof (double));

  for (const char *text = value && !g_str_equal (value, "none") ? value : ""; *text && svg_spend (reader, 1);)
    {
      double length = 0;

      if (!read_length (&text, style, axis, &length))
        {
          svg_note_value (reader, value);
          return g_array_set_size (lengths, 0);
        }
      g_array_append_val (lengths, length);
    }
  return lengths;
}

AnimPoint
svg_point (SvgReader *reader, const SvgStyle *style, const xmlNode *node, const char *x, const char *y)
{
  return (AnimPoint){ svg_length (reader, style, anim_xml_text (node, x, NULL), SVG_ACROSS, 0),
                      svg_length (reader, style, anim_xml_text (node, y, NULL), SVG_DOWN, 0) };
}

double
svg_fraction (SvgReader *reader, const char *value, double fallback)
{
  return fmin (fmax (svg_length (reader, &(SvgStyle){ .viewport = { 1, 1 } }, value, SVG_ACROSS, fallback), 0),
               1);
}

int
svg_keyword (SvgReader *reader, const char *value, const char *words)
{
  if (!value)
    return 0;

  g_auto (GStrv) list = g_strsplit (words, " ", -1);

  for (int i = 0; list[i]; i++)
    if (g_ascii_strcasecmp (list[i], value) == 0)
      return i;
  svg_note_value (reader, value);
  return 0;
}

AnimColour
svg_colour (SvgReader *reader, const SvgStyle *style, const char *value)
{
  AnimColour colour = { 0, 0, 0, 1 };

  if (value && g_ascii_strcasecmp (value, "currentColor") == 0)
    value = style->of[SVG_COLOR];
  if (value && !anim_css_parse_colour (value, &colour))
    svg_note_value (reader, value);
  return colour;
}

static gboolean
read_one_transform (const char **inout_text, cairo_matrix_t *out_matrix)
{
  g_autofree char *name = g_strndup (*inout_text, strcspn (*inout_text, "(" ANIM_CSS_SPACES));
  double v[6] = { 0 };
  guint percent = 0;
  int count = anim_css_read_function (inout_text, v, &percent);
  double angle = v[0] * G_PI / 180;
  cairo_matrix_t turn = anim_affine_move (v[1], v[2]);

  cairo_matrix_rotate (&turn, angle);
  cairo_matrix_translate (&turn, -v[1], -v[2]);

  const struct
  {
    const char *name;
    int least, most;
    cairo_matrix_t matrix;
  } forms[] = {
    { "matrix", 6, 6, { v[0], v[1], v[2], v[3], v[4], v[5] } },
    { "translate", 1, 2, anim_affine_move (v[0], v[1]) },
    { "translateX", 1, 1, anim_affine_move (v[0], 0) },
    { "translateY", 1, 1, anim_affine_move (0, v[0]) },
    { "scale", 1, 2, { v[0], 0, 0, v[count > 1], 0, 0 } },
    { "scaleX", 1, 1, { v[0], 0, 0, 1, 0, 0 } },
    { "scaleY", 1, 1, { 1, 0, 0, v[0], 0, 0 } },
    { "rotate", 1, 3, turn },
    { "skewX", 1, 1, { 1, 0, tan (angle), 1, 0, 0 } },
    { "skewY", 1, 1, { 1, tan (angle), 0, 1, 0, 0 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++)
    if (g_str_equal (forms[i].name, name) && count >= forms[i].least && count <= forms[i].most && !percent)
      {
        *out_matrix = forms[i].matrix;
        return TRUE;
      }
  return FALSE;
}

cairo_matrix_t
svg_transform (SvgReader *reader, const char *value)
{
  cairo_matrix_t all = ANIM_NO_AFFINE;

  for (const char *text = value && !g_str_equal (value, "none") ? value + strspn (value, ANIM_CSS_SPACES) : "";
       *text && svg_spend (reader, 1);)
    {
      cairo_matrix_t one = ANIM_NO_AFFINE;
      gboolean read = read_one_transform (&text, &one);

      all = anim_affine_then (one, all);
      if (!read
          || !(fabs (all.xx) + fabs (all.xy) + fabs (all.yx) + fabs (all.yy) + fabs (all.x0) + fabs (all.y0)
               < 1e11))
        {
          svg_note_value (reader, value);
          return ANIM_NO_AFFINE;
        }
    }
  return all;
}

gboolean
svg_view_box (SvgReader *reader, const xmlNode *node, AnimBox *out_box)
{
  const char *value = anim_xml_text (node, "viewBox", NULL);
  g_autoptr (GArray) numbers = svg_list_lengths (reader, &(SvgStyle){ 0 }, value, SVG_ACROSS);
  const double *v = (double *) numbers->data;

  if (numbers->len == 4 && v[2] > 0 && v[3] > 0)
    {
      *out_box = (AnimBox){ { v[0], v[1] }, { v[0] + v[2], v[1] + v[3] } };
      return TRUE;
    }
  if (value)
    svg_note_value (reader, value);
  return FALSE;
}

cairo_matrix_t
svg_fit_view_box (const xmlNode *node, AnimBox box, AnimPoint size)
{
  const char *how = anim_xml_text (node, "preserveAspectRatio", "");
  AnimPoint inner = anim_box_get_size (box);
  AnimPoint scale = { size.x / inner.x, size.y / inner.y };
  AnimPoint side = { strstr (how, "xMin")   ? 0
                     : strstr (how, "xMax") ? 1
                                            : 0.5,
                     strstr (how, "YMin")   ? 0
                     : strstr (how, "YMax") ? 1
                                            : 0.5 };

  if (!strstr (how, "none"))
    scale.x = scale.y = (strstr (how, "slice") ? fmax : fmin) (scale.x, scale.y);
  return (cairo_matrix_t){ scale.x,
                           0,
                           0,
                           scale.y,
                           (size.x - inner.x * scale.x) * side.x - box.low.x * scale.x,
                           (size.y - inner.y * scale.y) * side.y - box.low.y * scale.y };
}

const xmlNode *
svg_follow (SvgReader *reader, const char *link)
{
  const char *start = link + (g_str_has_prefix (link, "url(") ? 4 : 0);

  start += strspn (start, " '\"");

  g_autofree char *address = g_strndup (start, strcspn (start, " '\")"));
  const xmlNode *node = *address == '#' ? g_hash_table_lookup (reader->elements, address + 1) : NULL;

  if (!node)
    svg_note (reader, _ ("“%.80s” is not in the file, so what needs it was left out"), address);
  return node;
}
