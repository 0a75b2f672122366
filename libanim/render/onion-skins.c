/* The neighbours of a layer's drawing, tinted and faded behind it. */
#include "doc/track.h"
#include "render/planner.h"

#define MAX_SKINS 10

/* Blanks are passed over, but only so many, so that planning stays quick on any sheet. */
#define MAX_KEYS_SEARCHED 100

static void
add_side (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing, int direction)
{
  const AnimOnionSkins *skins = planner->options.onion_skins;
  AnimTrack track = { planner->doc, layer, ANIM_DRAWINGS };
  int wanted = MIN (direction < 0 ? skins->before : skins->after, MAX_SKINS);
  int showing = anim_track_find_key (track, planner->frame);
  int nearest[MAX_SKINS];
  int found = 0;

  for (int distance = 1; found < wanted && distance <= MAX_KEYS_SEARCHED; distance++)
    {
      int index = showing + direction * distance;

      if (index < 0 || index >= anim_track_count_keys (track))
        break;
      if (anim_sheet_get_key (layer->sheet, index)->drawing != ANIM_NO_ID)
        nearest[found++] = index;
    }

  AnimColour colour = anim_profile_colour_from_srgb (planner->doc->profile,
                                                     direction < 0 ? skins->before_tint : skins->after_tint);

  /* The farthest first, so that nearer ones lie on top. Each stands where the layer was at its time. */
  while (found-- > 0)
    {
      const AnimKey *key = anim_sheet_get_key (layer->sheet, nearest[found]);
      double opacity = skins->opacity * (wanted - found) / wanted;
      AnimBlend blend = { ANIM_BLEND_NORMAL, 0, anim_mul (anim_fixed (opacity), placing->blend.opacity) };

      anim_planner_add_drawing (planner, anim_sheet_get_drawing (layer->sheet, key->drawing),
                                anim_doc_get_layer_origin (planner->doc, layer->id, key->time), blend,
                                anim_pixel_from_colour (colour));
    }
}

void
anim_planner_add_onion_skins (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing)
{
  if (layer->id != planner->options.onion_skins->layer
      && !anim_layer_get_setting (layer, ANIM_PARAM_ONION_SKINS))
    return;
  add_side (planner, layer, placing, 1);
  add_side (planner, layer, placing, -1);
}
