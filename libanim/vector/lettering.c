#include "vector/lettering.h"

#include <pango/pangocairo.h>

/* Text is set this large and scaled, so that its size can change without the letters shifting. */
#define EM 256.0
#define LINE_HEIGHT 1.2

const char *const anim_align_names[] = { "left", "centre", "right", NULL };

/* A font map serves one thread at a time. */
static GMutex lock;

static PangoContext *
get_context (void)
{
  static PangoContext *context;

  if (context)
    return context;

  g_autoptr (PangoFontMap) fonts = pango_cairo_font_map_new ();
  cairo_font_options_t *options = cairo_font_options_create ();

  context = pango_font_map_create_context (fonts);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  cairo_font_options_destroy (options);
  return context;
}

static PangoLayout *
layout_new (const AnimLettering *lettering)
{
  PangoLayout *layout = pango_layout_new (get_context ());
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (lettering->font);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_font_description_set_absolute_size (font, EM * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  if (lettering->spacing != 0)
    pango_attr_list_insert (attributes, pango_attr_letter_spacing_new (
                                            (int) (CLAMP (lettering->spacing, -1, 10) * EM * PANGO_SCALE)));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_text (layout, lettering->text, -1);
  return layout;
}

static void
add_path (GArray *spline, cairo_t *cr, AnimPoint origin)
{
  cairo_path_t *path = cairo_copy_path (cr);

  for (int i = 0; i < path->num_data; i += path->data[i].header.length)
    {
      const cairo_path_data_t *data = &path->data[i];
      AnimPoint p[3] = { 0 };

      for (int n = 1; n < data->header.length; n++)
        p[n - 1] = (AnimPoint){ origin.x + data[n].point.x / EM, origin.y + data[n].point.y / EM };
      if (spline->len > 0 && data->header.type == CAIRO_PATH_MOVE_TO
          && anim_spline_get (spline, spline->len - 1)->starts)
        g_array_set_size (spline, spline->len - 1);
      if (data->header.type == CAIRO_PATH_MOVE_TO)
        anim_spline_move_to (spline, p[0]);
      else if (data->header.type == CAIRO_PATH_LINE_TO)
        anim_spline_line_to (spline, p[0]);
      else if (data->header.type == CAIRO_PATH_CURVE_TO)
        anim_spline_curve_to (spline, p[0], p[1], p[2]);
      else
        anim_spline_close (spline);
    }
  if (spline->len > 0 && anim_spline_get (spline, spline->len - 1)->starts)
    g_array_set_size (spline, spline->len - 1);
  cairo_path_destroy (path);
}

GArray *
anim_lettering_set (const AnimLettering *lettering, double *out_advance)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autoptr (PangoLayout) layout = layout_new (lettering);
  cairo_surface_t *nowhere = cairo_image_surface_create (CAIRO_FORMAT_A8, 1, 1);
  cairo_t *cr = cairo_create (nowhere);
  GArray *spline = anim_spline_new ();
  double widest = 0;
  int row = 0;

  for (GSList *line = pango_layout_get_lines_readonly (layout); line; line = line->next, row++)
    {
      double width = 0;

      for (GSList *run = ((PangoLayoutLine *) line->data)->runs; run; run = run->next)
        width += pango_glyph_string_get_width (((PangoGlyphItem *) run->data)->glyphs) / (EM * PANGO_SCALE);
      cairo_new_path (cr);
      cairo_move_to (cr, 0, 0);
      pango_cairo_layout_line_path (cr, line->data);
      add_path (spline, cr, (AnimPoint){ -width * lettering->align / 2, row * LINE_HEIGHT });
      widest = fmax (widest, width);
    }
  cairo_destroy (cr);
  cairo_surface_destroy (nowhere);
  if (out_advance)
    *out_advance = widest;
  return spline;
}

gboolean
anim_lettering_has_font (const AnimLettering *lettering)
{
  static const char *const generic[] = { "sans", "sans-serif", "sans serif", "serif", "monospace", NULL };
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (lettering->font);
  const char *list = pango_font_description_get_family (font);
  g_autofree char *lower = g_ascii_strdown (list ? list : "sans", -1);
  g_auto (GStrv) wanted = g_strsplit (lower, ",", -1);
  g_autofree PangoFontFamily **families = NULL;
  int count = 0;

  pango_context_list_families (get_context (), &families, &count);
  for (char **name = wanted; *name; name++)
    for (int i = 0; i < count; i++)
      if (g_ascii_strcasecmp (pango_font_family_get_name (families[i]), g_strstrip (*name)) == 0
          || (name == wanted && g_strv_contains (generic, *name)))
        return TRUE;
  return FALSE;
}

gboolean
anim_lettering_has_letters (const AnimLettering *lettering)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autoptr (PangoLayout) layout = layout_new (lettering);

  for (GSList *line = pango_layout_get_lines_readonly (layout); line; line = line->next)
    for (GSList *run = ((PangoLayoutLine *) line->data)->runs; run; run = run->next)
      if (((PangoGlyphItem *) run->data)->glyphs->num_glyphs > 0
          && ((PangoGlyphItem *) run->data)->glyphs->glyphs[0].attr.is_color)
        return FALSE;
  return pango_layout_get_unknown_glyphs_count (layout) == 0;
}
