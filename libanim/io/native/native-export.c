/* The settings of the last export. */
#include "base/path.h"
#include "io/native/native.h"

static AnimTime
read_time (const xmlNode *node, const char *attribute, GError **error)
{
  AnimTime time = ANIM_TIME_ZERO;

  if (!anim_time_parse (anim_xml_text (node, attribute, "0"), &time))
    anim_xml_reject (node, attribute, error);
  return time;
}

/* A place within the document's folder moves with it. One outside does only if its own folder has moved too. */
static char *
read_path (const NativeReader *reader, const xmlNode *node, GError **error)
{
  g_autofree char *beside = native_read_path (reader, node, "path", error);
  g_autofree char *absolute = native_read_path (reader, node, "absolute", error);
  g_autofree char *folder = beside ? g_path_get_dirname (beside) : NULL;

  if (!beside || !absolute)
    return g_strdup ("");
  if (g_str_has_prefix (anim_xml_text (node, "path", ""), "../") && !g_file_test (folder, G_FILE_TEST_IS_DIR))
    return g_steal_pointer (&absolute);
  return g_steal_pointer (&beside);
}

AnimExportSettings *
native_read_export (const NativeReader *reader, const xmlNode *node, GError **error)
{
  g_autofree char *path = read_path (reader, node, error);
  AnimExportSettings *settings = anim_export_settings_new (anim_xml_text (node, "format", ""), path);
  double colour[4] = { 0 };

  settings->start = read_time (node, "start", error);
  settings->end = read_time (node, "end", error);
  settings->scale = anim_xml_number (node, "scale", 1, error);
  if (settings->scale <= 0 || settings->scale > ANIM_MAX_CANVAS)
    anim_xml_reject (node, "scale", error);
  if (anim_xml_int (node, "hard-pixels", FALSE, FALSE, TRUE, error))
    settings->resample = ANIM_RESAMPLE_PIXELS;
  anim_xml_numbers (node, "background", colour, 4, error);
  settings->has_background = anim_xml_text (node, "background", NULL) != NULL;
  settings->background = (AnimColour){ CLAMP (colour[0], 0, 1), CLAMP (colour[1], 0, 1),
                                       CLAMP (colour[2], 0, 1), CLAMP (colour[3], 0, 1) };
  for (const xmlNode *child = anim_xml_child (node, "without"); child; child = anim_xml_next (child))
    g_array_append_vals (settings->left_out, &(AnimId){ anim_xml_int (child, "layer", 0, 0, G_MAXINT, error) },
                         1);
  for (const xmlNode *child = anim_xml_child (node, "option"); child; child = anim_xml_next (child))
    for (int i = 0; i < ANIM_N_EXPORT_OPTIONS; i++)
      {
        const AnimExportOptionSpec *spec = &anim_export_options[i];

        if (g_str_equal (anim_xml_text (child, "name", ""), spec->name))
          settings->options[i] =
              anim_xml_int (child, "value", spec->usual, spec->lowest, MAX (spec->highest, TRUE), error);
      }
  return settings;
}

void
native_write_export (const NativeWriter *writer, xmlNode *node, const AnimExportSettings *settings)
{
  g_autofree char *relative = anim_path_make_relative (settings->path, writer->path);
  g_autofree char *start = anim_time_to_string (settings->start);
  g_autofree char *end = anim_time_to_string (settings->end);
  AnimColour colour = settings->background;

  anim_xml_set_text (node, "format", settings->format);
  native_write_path (node, "path", relative);
  native_write_path (node, "absolute", settings->path);
  if (!g_str_equal (start, end))
    {
      anim_xml_set_text (node, "start", start);
      anim_xml_set_text (node, "end", end);
    }
  anim_xml_set_number (node, "scale", settings->scale);
  if (settings->resample == ANIM_RESAMPLE_PIXELS)
    anim_xml_set_number (node, "hard-pixels", TRUE);
  if (settings->has_background)
    anim_xml_set_numbers (node, "background", (double[]){ colour.r, colour.g, colour.b, colour.a }, 4);
  for (guint i = 0; i < settings->left_out->len; i++)
    anim_xml_set_number (anim_xml_add (node, "without"), "layer",
                         g_array_index (settings->left_out, AnimId, i));
  for (int i = 0; i < ANIM_N_EXPORT_OPTIONS; i++)
    if (settings->options[i] != anim_export_options[i].usual)
      {
        xmlNode *option = anim_xml_add (node, "option");

        anim_xml_set_text (option, "name", anim_export_options[i].name);
        anim_xml_set_number (option, "value", settings->options[i]);
      }
}
