/* Reads glows and blurs as filter layers. */
#include "doc/filter-kinds.h"
#include "io/fmtion/fmtion-private.h"

#include <glib/gi18n-lib.h>

#define MOST_EFFECTS 100

static void
set_number (FmtionReader *reader, AnimLayerDraft *layer, const char *name, double number)
{
  int param = anim_kind_find_param (layer->kind, name);

  anim_layer_draft_set_number (layer, param, number);
  if (layer->params[param].value.v[0] != number)
    fmtion_warn (reader, _ ("“%s” of “%.80s” is held to what the filter can do"),
                 _ (anim_kind_get_param (layer->kind, param)->title), layer->name);
}

static void
set_glow (FmtionReader *reader, AnimLayerDraft *layer, const AnimLiteral *properties)
{
  AnimValue colour = { { 1, 1, 1, 1 } };

  fmtion_read_value (reader, anim_literal_get (properties, "color"), FMTION_COLOURS, &colour);
  set_number (reader, layer, "radius", fmtion_number (reader, properties, "radius", 10) * FMTION_GLOW_FACTOR);
  set_number (reader, layer, "intensity",
              fmtion_number (reader, properties, "intensity", 1) * colour.v[3] * 100);
  anim_layer_draft_set_value (layer, anim_kind_find_param (layer->kind, "colour"), colour);
}

static void
read_effect (FmtionReader *reader, FmtionPlace place)
{
  static const char *const types[] = { "glow", "blur", NULL };
  const AnimLiteral *properties = anim_literal_get (place.item, "properties");
  int type = fmtion_choice (reader, place.item, "type", types, -1);

  if (type < 0)
    {
      fmtion_warn (reader, _ ("The effect “%.80s” is skipped"),
                   fmtion_name (reader, place.item, fmtion_text (reader, place.item, "type", "")));
      return;
    }

  const AnimKind *kind = anim_filter_get_kind (anim_filter_find (types[type], NULL), FALSE);
  AnimLayerDraft *layer =
      anim_layer_draft_new (kind, ANIM_ROOT_ID, fmtion_name (reader, place.item, _ (kind->title)));

  anim_layer_draft_set_number (layer, ANIM_PARAM_VISIBLE, fmtion_switch (reader, place.item, "enabled", TRUE));
  if (type == 0)
    set_glow (reader, layer, properties);
  else
    set_number (reader, layer, "radius",
                fmtion_number (reader, properties, "strength", 2) * FMTION_BLUR_FACTOR);
  fmtion_report_others (reader, place.item, " id name type enabled properties ");
  fmtion_report_others (reader, properties, type == 0 ? " radius intensity color " : " strength quality ");
  g_ptr_array_add (reader->scene->filters, layer);
  if (g_array_append_val (reader->file->effects, place)->len > MOST_EFFECTS)
    fmtion_refuse (reader, _ ("A scene can have at most %d effects"), MOST_EFFECTS);
}

void
fmtion_read_effects (FmtionReader *reader)
{
  for (int i = 0; i < 2; i++)
    for (FmtionItems each = fmtion_items (reader, reader->file->scene, i == 0 ? "effects" : "filters");
         fmtion_next (reader, &each);)
      read_effect (reader, (FmtionPlace){ each.list, each.item });
}
