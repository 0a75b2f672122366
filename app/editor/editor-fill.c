/* Commands that read line art or lay flat colour: the fill, the wand, replacing and picking a colour. */
#include "editor/editor-private.h"
#include "editor/tools.h"
#include "ops/fill.h"
#include "pixel/colour.h"
#include "pixel/surface-edit.h"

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

typedef struct
{
  AnimFill fill; /* first, so that this serves as one */
  gboolean flooded;
} Filling;

static void
filling_free (gpointer filling)
{
  g_array_unref (((Filling *) filling)->fill.points);
  g_free (filling);
}

static Filling *
filling_new (PbEditor *self, PbReader reader, GVariant *points)
{
  Filling filling = { { pb_editor_get_reference (self, reader),
                        { get_option (self, reader, "tolerance") / 100, (int) get_option (self, reader, "gap"),
                          (int) get_option (self, reader, "growth") },
                        pb_points_from_parameter (points) } };

  return g_memdup2 (&filling, sizeof filling);
}

/* A figure that the edge cuts off may hold one corner of the canvas, but only its surroundings hold more. */
static gboolean
has_flooded (const AnimPaintTarget *target, AnimSurface *filled)
{
  AnimRect canvas = target->canvas;
  int changed = 0;

  for (int i = 0; i < 4; i++)
    {
      AnimRect corner = { canvas.x + i % 2 * (canvas.width - 1), canvas.y + i / 2 * (canvas.height - 1), 1, 1 };
      AnimPixel before;
      AnimPixel after;

      changed += anim_surface_read_area (target->surface, corner, &before, NULL)
                 && anim_surface_read_area (filled, corner, &after, NULL)
                 && memcmp (&before, &after, sizeof before) != 0;
    }
  return changed > 1;
}

static AnimDoc *
fill_and_check (AnimWork *work, gconstpointer data, GError **error)
{
  Filling *filling = (Filling *) data;
  AnimDoc *edited = anim_work_fill (work, &filling->fill, error);

  for (guint i = 0; edited && !filling->fill.encloses && !filling->flooded && i < work->results->len; i++)
    filling->flooded =
        has_flooded (&g_array_index (work->targets, AnimPaintTarget, i), work->results->pdata[i]);
  return edited;
}

static void
tell_of_flood (PbEditor *self, gpointer filling)
{
  if (!((Filling *) filling)->flooded)
    return;
  pb_editor_notify (self, "%s", _ ("The fill ran to the canvas’s edges. If it leaked, undo and raise “Gaps”."));
  pb_editor_offer (self, _ ("Undo the fill"), "win.undo");
}

static void
fill_regions (PbEditor *self, int encloses, GVariant *points)
{
  Filling *filling = filling_new (self, PB_READER_FILL, points);

  filling->fill.encloses = encloses;
  filling->fill.colour = pb_editor_use_colour (self);
  pb_editor_start_work (self, _ ("Fill"), PB_WORK_PAINTS, fill_and_check, filling, filling_free);
  pb_editor_follow_work (self, tell_of_flood);
}

static void
select_regions (PbEditor *self, int amount, GVariant *mode_points)
{
  g_autoptr (GVariant) points = g_variant_get_child_value (mode_points, 1);
  int mode = pb_editor_read_name (self, anim_mask_mode_names, mode_points, 0);

  if (mode < 0)
    return;

  Filling *filling = filling_new (self, PB_READER_WAND, points);

  filling->fill.mode = mode;
  pb_editor_start_work (self, _ ("Select"), PB_WORK_SELECTS, anim_work_select_regions, filling, filling_free);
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
