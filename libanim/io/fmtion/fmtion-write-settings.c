/* Writes a scene's name, length and background, its parameters' values, and its effects. */
#include "doc/filter-kinds.h"
#include "io/fmtion/fmtion-writer.h"

#include <glib/gi18n-lib.h>

static void
write_timing (FmtionWriter *writer)
{
  AnimDoc *doc = writer->clips->doc;
  AnimScene *scene = writer->source->scene;
  AnimTime end = anim_time_from_frame (scene->n_frames, scene->rate);

  if (!anim_rate_equal (doc->rate, scene->rate))
    fmtion_set_value (writer->patch, writer->file->scene, "fps",
                      (AnimValue){ { round (1000.0 * doc->rate.num / doc->rate.den) / 1000 } }, FMTION_NUMBERS);
  if (anim_time_compare (doc->end, end) == 0)
    return;
  fmtion_set_value (writer->patch, writer->file->scene, "duration", fmtion_to_ms (doc->end), FMTION_NUMBERS);
  fmtion_note (writer, _ ("The scene gets the shot’s length of %.0f ms, in place of %.0f ms"),
               fmtion_to_ms (doc->end).v[0], fmtion_to_ms (end).v[0]);
}

static AnimValue
get_colour (AnimLayer *shape)
{
  return shape && anim_layer_get_setting (shape, ANIM_SHAPE_FILL_TYPE)
             ? anim_layer_evaluate (shape, ANIM_SHAPE_FILL, ANIM_TIME_ZERO)
             : (AnimValue){ 0 };
}

static void
write_background (FmtionWriter *writer)
{
  AnimLayer *layer = anim_doc_find_scene_background (writer->clips->doc, writer->clips->rig->id);
  AnimShapes *shapes =
      layer ? anim_drawing_get_shapes (anim_sheet_get_drawing_at (layer->sheet, ANIM_TIME_ZERO)) : NULL;
  AnimValue colour = get_colour (shapes ? anim_layer_get_child (shapes->root, 0) : NULL);

  if (shapes && (shapes->keyed->len > 0 || anim_layer_count_children (shapes->root) > 1))
    fmtion_note (writer, _ ("Only the first colour of “%s” is written"), layer->name);
  if (!fmtion_values_match (colour, get_colour (writer->source->scene->background)))
    fmtion_set_value (writer->patch, writer->file->scene, "backgroundColor", colour, FMTION_COLOURS);
}

static void
write_inputs (FmtionWriter *writer)
{
  AnimLayer *now = anim_scene_rig_get_parameters (writer->clips->rig);

  for (int i = 0; i < (int) writer->file->inputs->len; i++)
    {
      const FmtionInput *input = &g_array_index (writer->file->inputs, FmtionInput, i);
      const AnimParam *param = &now->params[ANIM_INPUT_PARAM (i)];
      const AnimParam *before = &writer->source->scene->parameters->params[ANIM_INPUT_PARAM (i)];
      gboolean is_set = !param->curve && !fmtion_values_match (param->value, before->value);
      gboolean is_switch =
          input->spec.type == ANIM_PARAM_SWITCH
          || anim_literal_is (anim_literal_get (input->table, input->member ? input->member : "x"),
                              ANIM_LITERAL_SWITCH);

      if (param->curve && !fmtion_curves_match (param->curve, before->curve))
        fmtion_note (writer, _ ("The page sets a parameter as it plays, so the keys of “%s” are not written"),
                     _ (input->spec.title));
      if (is_set && !input->table)
        fmtion_note (writer, _ ("The file has no place for the value of “%s”"), _ (input->spec.title));
      for (int c = 0; is_set && input->table && c < input->spec.n_components; c++)
        if (param->value.v[c] != before->value.v[c])
          fmtion_set_value (writer->patch, input->table, input->member ? input->member : (char[]){ "xy"[c], 0 },
                            (AnimValue){ { param->value.v[c] } }, is_switch ? FMTION_SWITCHES : FMTION_NUMBERS);
    }
}

static void
note_bars (FmtionWriter *writer)
{
  AnimLayer *rig = writer->clips->rig;
  GArray *playing = writer->source->scene->playing;
  guint count = 0;
  gboolean same = TRUE;

  for (int i = 0; i < anim_layer_count_layers (rig); i++)
    {
      AnimLayer *bar = anim_layer_get_child (rig, i);
      int clip = bar->kind->is_strip ? anim_layer_get_setting (bar, ANIM_CLIP_STRIP_PARAM_CLIP) : -1;
      AnimStrip strip = clip < 0 ? (AnimStrip){ 0 } : anim_layer_get_strip (bar, writer->clips->doc->rate);

      if (clip >= 0)
        same &= count < playing->len && g_array_index (playing, int, count++) == clip && strip.start == 0
                && strip.in == 0 && strip.speed == 1 && !strip.reverse
                && (int) strip.after == anim_library_get_info (writer->clips->library, clip)->after;
    }
  if (!same || count != playing->len)
    fmtion_note (writer, _ ("The format has no bars, so where and how the clips are placed is not written"));
}

/* The members of an effect's properties that differ from before, which may be NULL. */
static void
patch_effect (FmtionWriter *writer, AnimPatch *patch, const AnimLiteral *item, AnimLayer *layer,
              AnimLayer *before)
{
  gboolean is_glow = anim_kind_find_param (layer->kind, "intensity") >= 0;
  const AnimLiteral *table = anim_literal_get (item, "properties");
  double scale = sqrt (anim_scene_rig_get_matrix (writer->clips->rig).xx
                       * anim_scene_rig_get_matrix (writer->clips->rig).yy);
  const char *const names[] = { is_glow ? "radius" : "strength", "intensity", "color" };
  const double factors[] = { is_glow ? FMTION_GLOW_FACTOR : FMTION_BLUR_FACTOR, 100 };
  g_autoptr (GString) members = g_string_new (NULL);
  gboolean has_table = anim_literal_is (table, ANIM_LITERAL_TABLE);
  gboolean tinted = FALSE;

  for (int i = 0; i < (is_glow ? 3 : 1); i++)
    {
      AnimValue value = anim_layer_evaluate (layer, ANIM_N_COMMON_PARAMS + i, ANIM_TIME_ZERO);

      value.v[0] /= i == 0 ? scale : 1;
      /* The intensity has the colour's alpha in it, so those two are written together. */
      tinted |= i == 1 && before
                && !fmtion_values_match (layer->params[ANIM_N_COMMON_PARAMS + 2].value,
                                         before->params[ANIM_N_COMMON_PARAMS + 2].value);
      if (before && has_table && !tinted
          && fmtion_values_match (value, before->params[ANIM_N_COMMON_PARAMS + i].value))
        continue;
      tinted |= i == 1;
      value = i < 2 ? (AnimValue){ { value.v[0] / factors[i] } }
                    : (AnimValue){ { value.v[0], value.v[1], value.v[2], 1 } };

      g_autofree char *json =
          fmtion_dup_value (value, i < 2 ? FMTION_NUMBERS : FMTION_COLOURS, anim_literal_get (table, names[i]));

      if (has_table)
        anim_patch_set_member (patch, table, names[i], json);
      g_string_append_printf (members, "%s\"%s\": %s", i == 0 ? "{" : ", ", names[i], json);
    }
  if (!has_table)
    anim_patch_set_member (patch, item, "properties", g_string_append_c (members, '}')->str);
}

static gboolean
has_same_settings (AnimLayer *layer, AnimLayer *before)
{
  for (int p = ANIM_N_COMMON_PARAMS; p < anim_kind_count_params (layer->kind); p++)
    if (layer->params[p].curve || !fmtion_values_match (layer->params[p].value, before->params[p].value))
      return FALSE;
  return TRUE;
}

static void
add_effect (FmtionWriter *writer, AnimLayer *layer, const char *type)
{
  const AnimLiteralTree *blank = writer->blank;
  g_autoptr (AnimPatch) patch = anim_patch_new (blank->bytes);

  fmtion_set_text (patch, &blank->root, "id", fmtion_make_id (writer, type));
  fmtion_set_text (patch, &blank->root, "name", layer->name);
  fmtion_set_text (patch, &blank->root, "type", type);
  fmtion_set_value (patch, &blank->root, "enabled", layer->params[ANIM_PARAM_VISIBLE].value, FMTION_SWITCHES);
  patch_effect (writer, patch, &blank->root, layer, NULL);

  g_autofree char *item = anim_patch_finish_part (patch, &blank->root);

  fmtion_append (writer, writer->file->scene, g_str_equal (type, "glow") ? "effects" : "filters", item);
}

/* Takes out of layers the one that an effect has become: of its kind, and with its name if there is such a one.
 */
static AnimLayer *
steal_filter (GPtrArray *layers, AnimLayer *before, gboolean by_name)
{
  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      if (layer->kind == before->kind && (!by_name || g_str_equal (layer->name, before->name)))
        return g_ptr_array_steal_index (layers, i);
    }
  return NULL;
}

static void
write_effect (FmtionWriter *writer, FmtionPlace place, AnimLayer *layer, AnimLayer *before)
{
  if (!layer)
    {
      anim_patch_remove (writer->patch, place.container, place.item);
      return;
    }
  if (!g_str_equal (layer->name, before->name))
    fmtion_set_text (writer->patch, place.item, "name", layer->name);
  if (!fmtion_values_match (layer->params[ANIM_PARAM_VISIBLE].value, before->params[ANIM_PARAM_VISIBLE].value))
    fmtion_set_value (writer->patch, place.item, "enabled", layer->params[ANIM_PARAM_VISIBLE].value,
                      FMTION_SWITCHES);
  if (!has_same_settings (layer, before))
    patch_effect (writer, writer->patch, place.item, layer, before);
}

static void
write_effects (FmtionWriter *writer)
{
  g_autoptr (GPtrArray) layers = anim_doc_list_scene_layers (writer->clips->doc, writer->clips->rig->id);
  GPtrArray *filters = writer->source->scene->filters;
  g_autofree AnimLayer **found = g_new0 (AnimLayer *, filters->len + 1);

  for (guint i = layers->len; i-- > 0;)
    if (((AnimLayer *) layers->pdata[i])->kind->family != &anim_kind_filter_layer)
      g_ptr_array_remove_index (layers, i);
    else if (anim_layer_has_keys (layers->pdata[i]))
      fmtion_note (writer, _ ("An effect has no keys, so “%s” is written as it starts"),
                   ((AnimLayer *) layers->pdata[i])->name);
  for (guint i = 0; i < filters->len; i++)
    found[i] = steal_filter (layers, filters->pdata[i], TRUE);
  for (guint i = 0; i < filters->len; i++)
    write_effect (writer, g_array_index (writer->file->effects, FmtionPlace, i),
                  found[i] ? found[i] : steal_filter (layers, filters->pdata[i], FALSE), filters->pdata[i]);
  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];
      const char *type = anim_layer_evaluate_filter (layer, ANIM_TIME_ZERO).filter->name;

      if (g_str_equal (type, "glow") || g_str_equal (type, "blur"))
        add_effect (writer, layer, type);
      else
        fmtion_note (writer, _ ("The format has no place for the layer “%s”, which is left out"), layer->name);
    }
}

void
fmtion_write_settings (FmtionWriter *writer)
{
  AnimDoc *doc = writer->clips->doc;
  AnimLayer *group = anim_doc_get_parent (doc, writer->clips->rig->id);

  write_inputs (writer);
  note_bars (writer);
  if (!writer->file->scene)
    return;
  if (group != doc->root && !g_str_equal (group->name, anim_clip_source_get_scene_name (writer->source)))
    fmtion_set_text (writer->patch, writer->file->scene, "name", group->name);
  if (anim_doc_is_of_scene (doc, writer->clips->rig->id))
    write_timing (writer);
  write_background (writer);
  write_effects (writer);
}
