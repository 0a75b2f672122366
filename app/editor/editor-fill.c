/* Commands that read line art or lay flat colour: the fill, the wand, replacing and picking a colour. */
#include "editor/editor-private.h"
#include "editor/tools.h"
#include "ops/fill.h"
#include "pixel/colour.h"

#include <glib/gi18n.h>

/* Indexed by PbReader: the start of the names of its settings. */
static const char *const reader_names[] = { "fill", "wand" };

static char *
dup_key (PbReader reader, const char *option)
{
  return g_strconcat (reader_names[reader], "-", option, NULL);
}

static double
get_option (PbEditor *self, PbReader reader, const char *option)
{
  g_autofree char *key = dup_key (reader, option);

  return g_settings_get_double (self->options, key);
}

AnimId
pb_editor_get_reference (PbEditor *self, PbReader reader)
{
  g_autofree char *key = dup_key (reader, "reads-visible");

  if (anim_doc_get_parent (pb_editor_get_doc (self), self->references[reader]))
    return self->references[reader];
  return g_settings_get_boolean (self->settings, key) ? ANIM_READ_VISIBLE : ANIM_READ_OWN;
}

static void
set_reference (PbEditor *self, int reader, GVariant *layer)
{
  g_autofree char *key = dup_key (reader, "reads-visible");
  AnimId id = g_variant_get_uint32 (layer);

  self->references[reader] = id;
  if (id == ANIM_READ_VISIBLE || id == ANIM_READ_OWN)
    g_settings_set_boolean (self->settings, key, id == ANIM_READ_VISIBLE);
  pb_editor_emit (self, PB_CHANGE_VIEW);
}

static GVariant *
get_fill_reference (PbEditor *self)
{
  return g_variant_new_uint32 (pb_editor_get_reference (self, PB_READER_FILL));
}

static GVariant *
get_wand_reference (PbEditor *self)
{
  return g_variant_new_uint32 (pb_editor_get_reference (self, PB_READER_WAND));
}

static void
fill_free (gpointer fill)
{
  g_array_unref (((AnimFill *) fill)->points);
  g_free (fill);
}

static AnimFill *
fill_new (PbEditor *self, PbReader reader, GVariant *points)
{
  AnimFill fill = { pb_editor_get_reference (self, reader),
                    { get_option (self, reader, "tolerance") / 100, (int) get_option (self, reader, "gap"),
                      (int) get_option (self, reader, "growth") },
                    pb_points_from_parameter (points) };

  return g_memdup2 (&fill, sizeof fill);
}

static void
fill_regions (PbEditor *self, int encloses, GVariant *points)
{
  AnimFill *fill = fill_new (self, PB_READER_FILL, points);

  fill->encloses = encloses;
  fill->colour = pb_editor_use_colour (self);
  pb_editor_start_work (self, _ ("Fill"), PB_WORK_PAINTS, anim_work_fill, fill, fill_free);
}

static void
select_regions (PbEditor *self, int amount, GVariant *mode_points)
{
  g_autoptr (GVariant) points = g_variant_get_child_value (mode_points, 1);
  int mode = pb_editor_read_name (self, anim_mask_mode_names, mode_points, 0);

  if (mode < 0)
    return;

  AnimFill *fill = fill_new (self, PB_READER_WAND, points);

  fill->mode = mode;
  pb_editor_start_work (self, _ ("Select"), PB_WORK_SELECTS, anim_work_select_regions, fill, fill_free);
}

static void
fill_selection (PbEditor *self, int amount, GVariant *unused)
{
  AnimColour colour = pb_editor_use_colour (self);

  pb_editor_start_work (self, _ ("Fill"), PB_WORK_PAINTS, anim_work_fill_selection,
                        g_memdup2 (&colour, sizeof colour), g_free);
}

static void
start_replacing (PbEditor *self, AnimReplacement replacement)
{
  replacement.tolerance = g_settings_get_double (self->options, "replace-tolerance") / 100;
  replacement.smooth = g_settings_get_boolean (self->options, "smooth-edges");
  pb_editor_start_work (self, _ ("Replace a Colour"), PB_WORK_PIXELS, anim_work_replace_colour,
                        g_memdup2 (&replacement, sizeof replacement), g_free);
}

static void
replace_colour_at (PbEditor *self, int amount, GVariant *point)
{
  start_replacing (
      self, (AnimReplacement){ TRUE, pb_point_from_parameter (point, 0), .to = pb_editor_use_colour (self) });
}

static void
replace_colour (PbEditor *self, int amount, GVariant *from_to)
{
  AnimReplacement replacement = { FALSE };
  const char *from = NULL;
  const char *to = NULL;

  g_variant_get (from_to, "(&s&s)", &from, &to);

  gboolean knows_from = anim_colour_parse (from, &replacement.from);

  if (knows_from && anim_colour_parse (to, &replacement.to))
    start_replacing (self, replacement);
  else
    pb_editor_notify (self, _ ("“%s” is not a colour"), knows_from ? to : from);
}

typedef struct
{
  GSettings *settings, *options;
  AnimId layer;
  AnimPoint point;
  AnimColour colour;
  gboolean through_camera;
} Picking;

/* Picking is work, so that a command straight after it gets the new colour. */
static AnimDoc *
pick (AnimWork *work, gconstpointer data, GError **error)
{
  Picking *picking = (Picking *) data;

  if (picking->through_camera
          ? !anim_doc_pick_through_camera (work->doc, work->at, picking->point, &picking->colour, error)
          : !anim_doc_pick_colour (work->doc, (AnimCursor){ work->at.frame, picking->layer }, picking->point,
                                   &picking->colour, error))
    return NULL;
  return anim_doc_ref (work->doc);
}

static void
finish_picking (gpointer data)
{
  Picking *picking = data;

  if (picking->colour.a > 0)
    {
      pb_settings_set_colour (picking->options, "colour", picking->colour);
      pb_settings_set_colour (picking->settings, "colour", picking->colour);
    }
  g_object_unref (picking->options);
  g_object_unref (picking->settings);
  g_free (picking);
}

static void
pick_colour (PbEditor *self, int amount, GVariant *point)
{
  Picking picking = { g_object_ref (self->settings), g_object_ref (self->options),
                      g_settings_get_boolean (self->options, "pick-from-layer") ? self->cursor.layer
                                                                                : ANIM_READ_VISIBLE,
                      pb_point_from_parameter (point, 0) };

  picking.through_camera = picking.layer == ANIM_READ_VISIBLE && pb_editor_looks_through (self);
  pb_editor_start_work (self, _ ("Pick a Colour"), PB_WORK_SELECTS, pick, g_memdup2 (&picking, sizeof picking),
                        finish_picking);
}

const PbEditorAction pb_fill_actions[] = {
  { "fill-regions", "a(dd)", fill_regions, FALSE },
  { "fill-enclosed", "a(dd)", fill_regions, TRUE },
  { "fill-selection", NULL, fill_selection },
  { "select-regions", "(sa(dd))", select_regions },
  { "fill-reads", "u", set_reference, PB_READER_FILL, .get_state = get_fill_reference },
  { "wand-reads", "u", set_reference, PB_READER_WAND, .get_state = get_wand_reference },
  { "replace-colour-at", "(dd)", replace_colour_at },
  { "replace-colour", "(ss)", replace_colour },
  { "pick-colour", "(dd)", pick_colour },
  { NULL },
};
