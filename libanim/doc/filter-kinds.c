#include "doc/filter-kinds.h"

#include "doc/edit-layers.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  AnimKind kind;
  const AnimFilter *filter;
  AnimParamSpec params[ANIM_MAX_FILTER_PARAMS + 1];
} FilterKind;

/* Its lengths are the parameters that are in pixels. */
static void
rescale (AnimLayerDraft *layer, AnimPoint factor, AnimPoint shift)
{
  AnimValue scale = { { sqrt (factor.x * factor.y) } };

  for (int p = ANIM_N_COMMON_PARAMS; p < anim_kind_count_params (layer->kind); p++)
    if (g_strcmp0 (anim_kind_get_param (layer->kind, p)->suffix, " px") == 0)
      anim_layer_draft_map_param (layer, p, scale, (AnimValue){ 0 });
}

const AnimKind anim_kind_filter_mask = {
  .name = "mask",
  .icon = "filter",
  .rescale = rescale,
  .is_mask = TRUE,
  .has_drawings = TRUE,
  .unused_params = ANIM_UNUSED_BY_MASKS,
};

const AnimKind anim_kind_filter_layer = {
  .name = "layer",
  .icon = "filter",
  .rescale = rescale,
  .has_drawings = TRUE,
  .reads_backdrop = TRUE,
  .unused_params = ANIM_PARAM_BIT (ANIM_PARAM_ONION_SKINS),
};

static void
describe (FilterKind *own, const AnimFilter *filter, const AnimKind *family)
{
  own->filter = filter;
  own->kind = *family;
  own->kind.name = g_strconcat (filter->name, "-", family->name, NULL);
  own->kind.title = filter->title;
  own->kind.family = family;
  own->kind.own_params = own->params;
  own->kind.n_own_params = anim_filter_count_params (filter);
  memcpy (own->params, filter->params, sizeof filter->params);
  for (int i = 0; i < own->kind.n_own_params; i++)
    if (g_str_equal (own->params[i].name, "opacity"))
      { /* every layer has one of that name */
        own->params[i].name = "strength";
        own->params[i].title = N_ ("Strength");
      }
  if (!family->is_mask)
    own->params[own->kind.n_own_params++] =
        (AnimParamSpec){ "lay-over", N_ ("Lay Over"), ANIM_PARAM_SWITCH, 0, 1, 0, 0, 1 };
}

static gpointer
describe_all (gpointer unused)
{
  gsize count = 0;

  while (anim_filters[count].name)
    count++;

  FilterKind *kinds = g_new0 (FilterKind, 2 * count + 1);

  for (gsize i = 0; i < 2 * count; i++)
    describe (&kinds[i], &anim_filters[i / 2], i % 2 ? &anim_kind_filter_mask : &anim_kind_filter_layer);
  return kinds;
}

/* A layer and then a mask for each filter; ends with one that has no filter. */
static const FilterKind *
get_kinds (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, describe_all, NULL);
}

const AnimKind *
anim_filter_get_kind (const AnimFilter *filter, gboolean mask)
{
  return &get_kinds ()[2 * (filter - anim_filters) + (mask != 0)].kind;
}

const AnimKind *
anim_filter_kind_find (const char *name)
{
  for (const FilterKind *own = get_kinds (); own->filter; own++)
    if (g_strcmp0 (own->kind.name, name) == 0)
      return &own->kind;
  return NULL;
}

AnimFilterSetting
anim_layer_evaluate_filter (AnimLayer *layer, AnimTime time)
{
  AnimFilterSetting setting = { ((const FilterKind *) layer->kind)->filter };

  for (int i = 0; i < anim_filter_count_params (setting.filter); i++)
    {
      AnimValueFade fade = anim_layer_evaluate_fade (layer, ANIM_N_COMMON_PARAMS + i, time);
      double part = setting.filter->params[i].type == ANIM_PARAM_COLOUR ? fade.part : 0;

      for (int c = 0; c < ANIM_MAX_COMPONENTS; c++)
        setting.values[i].v[c] = fade.from.v[c] + (fade.to.v[c] - fade.from.v[c]) * part;
    }
  return setting;
}
