/* Parameters for actions: from the type alone, and where an action is listed here, to suit the document. */
#include "curve/easing.h"
#include "doc/rig-layer.h"
#include "editor/editor-clips.h"
#include "effect/filter.h"
#include "random-use.h"

#define MODES "replace add subtract intersect"

/* A hint for each string or number in the parameter, parted by commas; the last serves for all that follow.
 * A hint is some words to choose from, a range, or one of the sorts in make_text and make_number. */
static const struct
{
  const char *actions, *hints;
} known[] = {
  { "add-driver", "=rig,0:6,position channel rotation,=param,0:2,=param,0:1,-2:2" },
  { "add-ellipse add-rectangle add-mask-point draw-gradient fill-enclosed fill-regions pick-colour replace-colour-at set-shape-box set-shape-pivot",
    "=place" },
  { "add-path set-shape-path", "=outline" },
  { "add-swatches", "=colour,=name" },
  { "add-text", "=place,=place,=name" },
  { "after-bar", "nothing hold loop ping-pong" },
  { "ask",
    "hold repeat insert scale simplify import grow shrink feather in-handle out-handle marker easing layer-fade retime speed layer" },
  { "ask-filter", "=filter" },
  { "break-handle move-handle", "in out,-4:4,-50:50" },
  { "brush",
    "ink pencil pixel airbrush brush-pen mypaint/classic/pencil mypaint/classic/smudge mypaint/deevad/watercolor_glazing" },
  { "choose-scene open-clip-named", "=clip" },
  { "clips-tab", "clips problems" },
  { "colour replace-colour set-background", "=colour" },
  { "colour-page", "wheel sliders palette" },
  { "crop", "-20:40,-20:40,20:300" },
  { "delete-drawing expose-drawing pin-drawing rename-drawing set-drawing-name", "=drawing,=name" },
  { "draw-shape", "line rectangle ellipse,=place" },
  { "expose-names", "0:24,=name" },
  { "fill-mode", "regions lasso colour" },
  { "fill-reads wand-reads layer match-keys move-pixels-to-layer", "=layer" },
  { "follow-node open-clip", "=rig,0:3" },
  { "frame select-frames set-range move-marker bake-masks-between set-key-frame", "0:24" },
  { "go-to-key", "=rig,0:2,-1:4" },
  { "import-lip-sync-file", "=layer,0:30" },
  { "liquify", "push grow shrink twirl twirl-back restore,12:100,1:100,=place" },
  { "liquify-mode", "push grow shrink twirl twirl-back restore" },
  { "mask-mode", "deform place add" },
  { "move-keys-across copy-keys-across extend-selection", "-3:3,-1:1" },
  { "move-layer", "=layer,=layer,0:3" },
  { "new-layer-of-kind",
    "paint group vector vector camera fill clone transparency-mask free-transform perspective warp cage mesh liquify file sound parameters" },
  { "play-mode", "loop loop ping-pong once" },
  { "pose-mask set-property toggle-property-key", "=param,-10:100" },
  { "rig-view", "orbit front side top camera" },
  { "scale-keys set-bar-speed play-speed", "20:300" },
  { "scale-shot", "16:300,16:300,smooth nearest" },
  { "select-kind", "rectangle ellipse lasso wand" },
  { "select-lasso select-regions", MODES ",=place" },
  { "select-mode", MODES },
  { "select-shape", MODES ",rectangle ellipse,=place" },
  { "set-camera", "=place,=place,20:300,-180:180" },
  { "set-canvas-size", "16:300,16:300,top-left top centre right bottom-right" },
  { "set-clip-option", "gte-scale centre-origins,0:100" },
  { "set-custom-easing set-layer-custom-fade", "0:1" },
  { "set-cycle", "loop ping-pong none" },
  { "set-easing set-layer-fade", "=easing" },
  { "set-handles", "automatic aligned broken" },
  { "set-key-angle set-key-value", "0:2,-100:100" },
  { "set-offset", "0:24,-50:50" },
  { "set-rate set-rate-keeping-frames", "24 12 30 23.976 25/2 60 1 1000 1/1000 0" },
  { "set-shape-gradient", "fill stroke,=place" },
  { "set-text-font", "Serif Sans Monospace" },
  { "shape-caps", "butt round square" },
  { "shape-dashes", "solid dashed dotted" },
  { "shape-fill shape-stroke", "none colour linear radial" },
  { "shape-joins", "miter round bevel" },
  { "shape-kind", "line rectangle ellipse" },
  { "stretch-keys", "-3:3,0:2,0:10,-3:3,0:2,0:10" },
  { "tab", "timeline curves" },
  { "text-align", "left centre right" },
  { "tool", "brush eraser fill gradient shape pick select transform move vector" },
  { "transform-pixels transform-shapes", "0.4:1.6,-1:1,-1:1,0.4:1.6,-40:40" },
  { "turn-view view-angle orbit-rig", "-180:180" },
  { "vector-mode", "select points pen rectangle ellipse text" },
  { "waive-rule", "=rig,P01 P02 P05 W01" },
};

typedef struct
{
  PbEditor *editor;
  const char *action;
  char **hints; /* those that are left */
} Making;

static const char *
take_hint (Making *making)
{
  const char *hint = making->hints[0];

  making->hints += making->hints[1] != NULL;
  return hint;
}

static const AnimFilter *
pick_filter (void)
{
  int count = 0;

  while (anim_filters[count].name)
    count++;
  return &anim_filters[pick (count)];
}

static const char *
pick_easing (void)
{
  int count = 0;

  while (anim_easings[count].name)
    count++;
  return one_in (2) ? pick_word ("default hold linear bezier") : anim_easings[pick (count)].name;
}

static const char *
make_text (Making *making, const char *hint)
{
  static const char *const outlines[] = { "M10 10L90 20L50 80Z", "M0 50C30 0 60 100 120 40", "M5 5",
                                          "M20 20A30 10 15 1 0 70 70ZM1 1h9v9", "M-1e6 0L1e6 1e30" };
  AnimLayer *layer = pb_editor_get_layer (making->editor);
  AnimLibrary *library = anim_layer_get_library (pb_editor_get_rig (making->editor));

  if (one_in (20))
    return pick_name ();
  if (g_str_equal (hint, "=colour"))
    return pick_word ("#000000 #ffffff #d03020 #2060c0 #20a04080 transparent");
  if (g_str_equal (hint, "=outline"))
    return PICK (outlines);
  if (g_str_equal (hint, "=filter"))
    return pick_filter ()->name;
  if (g_str_equal (hint, "=easing"))
    return pick_easing ();
  if (g_str_equal (hint, "=param") && layer)
    return anim_kind_get_param (layer->kind, pick (anim_kind_count_params (layer->kind)))->name ?: "opacity";
  if (g_str_equal (hint, "=clip") && library && anim_library_count_clips (library) > 0)
    return anim_library_get_info (library, pick (anim_library_count_clips (library)))->name;
  return strchr (hint, ' ') ? pick_word (hint) : pick_name ();
}

static AnimId
make_id (Making *making, const char *hint)
{
  AnimDoc *doc = pb_editor_get_doc (making->editor);
  AnimLayer *layer = pb_editor_get_layer (making->editor);
  AnimLayer *rig = pb_editor_get_rig (making->editor);
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);

  if (one_in (15))
    return (AnimId) pick_whole (0, 1);
  if (g_str_equal (hint, "=rig") && rig)
    return rig->id;
  if (g_str_equal (hint, "=drawing") && layer && layer->sheet && layer->sheet->drawings->len > 0)
    return ((AnimDrawing *) pick_from (layer->sheet->drawings))->id;
  if (g_str_equal (hint, "=layer"))
    return ((AnimLayer *) pick_from (layers))->id;
  return doc->last_id - (AnimId) pick ((int) MIN (doc->last_id, 30));
}

static GVariant *
make_number (Making *making, const char *hint, gboolean whole)
{
  AnimDoc *doc = pb_editor_get_doc (making->editor);
  double lowest = whole ? -2 : -5;
  double highest = whole ? 8 : 40;

  if (g_str_equal (hint, "=place"))
    highest = 1.1 * MAX (doc->width, doc->height);
  else if (strchr (hint, ':'))
    {
      lowest = g_ascii_strtod (hint, NULL);
      highest = g_ascii_strtod (strchr (hint, ':') + 1, NULL);
    }
  return whole ? g_variant_new_int32 (pick_whole ((int) lowest, (int) highest))
               : g_variant_new_double (pick_number (lowest, highest));
}

static GVariant *
make_filter (void)
{
  AnimFilterSetting setting = anim_filter_get_defaults (pick_filter ());
  int index = pick (anim_filter_count_params (setting.filter));
  const AnimParamSpec *spec = &setting.filter->params[index];

  if (spec->name && spec->type == ANIM_PARAM_NUMBER)
    setting.values[index].v[0] = pick_number (spec->lowest, one_in (8) ? spec->highest : spec->initial);
  return anim_filter_setting_to_variant (&setting);
}

static GVariant *make (Making *making, const GVariantType *type);

static GVariant *
make_container (Making *making, const GVariantType *type)
{
  char **first_hints = making->hints;
  GVariantBuilder builder;

  g_variant_builder_init (&builder, type);
  if (g_variant_type_is_array (type))
    for (int left = one_in (12) ? 0 : 1 + pick (4); left > 0; left--)
      {
        making->hints = first_hints;
        g_variant_builder_add_value (&builder, make (making, g_variant_type_element (type)));
      }
  else
    for (const GVariantType *member = g_variant_type_first (type); member;
         member = g_variant_type_next (member))
      g_variant_builder_add_value (&builder, make (making, member));
  return g_variant_builder_end (&builder);
}

/* Two actions take a path as a string. */
static GVariant *
make_path (Making *making, gboolean as_text)
{
  g_autofree char *path = pick_path (making->action);

  return as_text ? g_variant_new_take_string (g_utf8_make_valid (path, -1)) : g_variant_new_bytestring (path);
}

static GVariant *
make (Making *making, const GVariantType *type)
{
  if (g_variant_type_equal (type, G_VARIANT_TYPE_BYTESTRING))
    return make_path (making, FALSE);
  if (g_variant_type_equal (type, G_VARIANT_TYPE ("(sa{sv})")))
    return make_filter ();
  switch (*g_variant_type_peek_string (type))
    {
    case 'b':
      return g_variant_new_boolean (one_in (2));
    case 'u':
      return g_variant_new_uint32 (make_id (making, take_hint (making)));
    case 'i':
      return make_number (making, take_hint (making), TRUE);
    case 'd':
      return make_number (making, take_hint (making), FALSE);
    case 's':
      return g_str_has_suffix (making->action, "-file") || g_str_equal (making->action, "load-brush")
                 ? make_path (making, TRUE)
                 : g_variant_new_string (make_text (making, take_hint (making)));
    default:
      return make_container (making, type);
    }
}

static const char *
find_hints (const char *action)
{
  for (gsize i = 0; i < G_N_ELEMENTS (known); i++)
    {
      g_auto (GStrv) actions = g_strsplit (known[i].actions, " ", -1);

      if (g_strv_contains ((const char *const *) actions, action))
        return known[i].hints;
    }
  return "=any";
}

GVariant *
make_parameter (PbEditor *editor, const char *action, const GVariantType *type)
{
  g_auto (GStrv) hints = g_strsplit (find_hints (action), ",", -1);

  return make (&(Making){ editor, action, hints }, type);
}
