#include "doc/strip.h"

#include "doc/edit-layers.h"
#include "doc/rig-layer.h"
#include "pixel/sampler.h"

#include <glib/gi18n-lib.h>

/* Seconds. Far more than the arithmetic here can lose, and far less than one sample of sound. */
#define SLACK 1e-7

const char *const anim_after_names[] = { "nothing", "hold", "loop", "ping-pong", NULL };
const char *const anim_after_titles[] = { N_ ("Nothing"), N_ ("Hold"), N_ ("Loop"), N_ ("Ping-Pong"), NULL };

/* A sound has the first of these. */
static const AnimParamSpec params[] = {
  ANIM_STRIP_TIMING_PARAMS,
  { "volume", N_ ("Volume"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 100, 0, 400, "%" },
  { "muted", N_ ("Muted"), ANIM_PARAM_SWITCH, ANIM_PARAM_STATE, 1, 0, 0, 1 },
  { "exported", N_ ("Show in Exports"), ANIM_PARAM_SWITCH, 0, 1, 0, 0, 1 },
  { "scale", N_ ("Scale"), ANIM_PARAM_NUMBER, 0, 1, 100, 0.1, 10000, "%" },
  { "sampling", N_ ("Sampling"), ANIM_PARAM_CHOICE, 0, 1, 0, 0, ANIM_N_SAMPLINGS - 1, NULL, anim_sampling_names,
    anim_sampling_titles },
  { "middle", N_ ("Middle"), ANIM_PARAM_NUMBER, ANIM_PARAM_STATE, 2, 0, -ANIM_MAX_COORDINATE,
    ANIM_MAX_COORDINATE },
  { "stretch", N_ ("Stretch"), ANIM_PARAM_NUMBER, ANIM_PARAM_STATE, 2, 1, 1.0 / ANIM_MAX_CANVAS,
    ANIM_MAX_CANVAS },
};

static void
rescale_reference (AnimLayerDraft *layer, AnimPoint factor, AnimPoint shift)
{
  AnimValue by = { { factor.x, factor.y } };

  anim_layer_draft_map_param (layer, ANIM_REFERENCE_PARAM_STRETCH, by, (AnimValue){ 0 });
  anim_layer_draft_map_param (layer, ANIM_REFERENCE_PARAM_MIDDLE, by, (AnimValue){ { shift.x, shift.y } });
}

const AnimKind anim_kind_reference = {
  .name = "reference",
  .title = N_ ("Reference"),
  .icon = "reference",
  .is_strip = TRUE,
  .exported_param = ANIM_REFERENCE_PARAM_EXPORTED,
  .unused_params = ANIM_PARAM_BIT (ANIM_PARAM_ONION_SKINS),
  .own_params = params,
  .n_own_params = G_N_ELEMENTS (params),
  .rescale = rescale_reference,
};

const AnimKind anim_kind_sound = {
  .name = "sound",
  .title = N_ ("Sound"),
  .icon = "sound",
  .is_strip = TRUE,
  .stands_apart = TRUE,
  .unused_params = ANIM_UNUSED_BY_MASKS | ANIM_PARAM_BIT (ANIM_PARAM_VISIBLE)
                   | ANIM_PARAM_BIT (ANIM_PARAM_OPACITY) | ANIM_PARAM_BIT (ANIM_PARAM_OFFSET),
  .own_params = params,
  .n_own_params = ANIM_REFERENCE_PARAM_EXPORTED - ANIM_N_COMMON_PARAMS,
};

static double
number_of (AnimLayer *layer, int param)
{
  return layer->params[param].value.v[0];
}

double
anim_strip_get_source_seconds (AnimLayer *layer)
{
  AnimLink *link = anim_layer_get_link (layer);

  if (!link)
    return number_of (layer, ANIM_CLIP_STRIP_PARAM_LAP);
  return link->facts.type == ANIM_MEDIA_STILL ? INFINITY : link->facts.seconds;
}

AnimStrip
anim_layer_get_strip (AnimLayer *layer, AnimRate rate)
{
  AnimStrip strip = { .start = number_of (layer, ANIM_STRIP_PARAM_START) * rate.den / rate.num,
                      .in = number_of (layer, ANIM_STRIP_PARAM_IN),
                      .speed = number_of (layer, ANIM_STRIP_PARAM_SPEED) / 100,
                      .reverse = anim_layer_get_setting (layer, ANIM_STRIP_PARAM_REVERSE),
                      .after = anim_layer_get_setting (layer, ANIM_STRIP_PARAM_AFTER) };
  double most = anim_strip_get_source_seconds (layer);

  strip.in = fmin (strip.in, most);
  strip.out = CLAMP (number_of (layer, ANIM_STRIP_PARAM_OUT), strip.in, most);
  strip.length = (strip.out - strip.in) / strip.speed;
  return strip;
}

gboolean
anim_strip_find_pass (const AnimStrip *strip, double time, AnimPass *out_pass)
{
  double count = strip->length > SLACK ? floor ((time + SLACK - strip->start) / strip->length) : -1;

  if (count < 0 || (count > 0 && strip->after < ANIM_AFTER_LOOP))
    return FALSE;

  gboolean backwards = strip->reverse != (strip->after == ANIM_AFTER_PING_PONG && fmod (count, 2) != 0);

  *out_pass = (AnimPass){ strip->start + count * strip->length, strip->start + (count + 1) * strip->length,
                          backwards ? strip->out : strip->in, backwards ? -strip->speed : strip->speed };
  return TRUE;
}

static int
frame_at_or_after (double time, AnimRate rate)
{
  double frame = ceil ((time - SLACK) * rate.num / rate.den);

  return (int) CLAMP (frame, -4.0 * ANIM_MAX_FRAME, 4.0 * ANIM_MAX_FRAME);
}

void
anim_strip_get_frames (const AnimStrip *strip, AnimRate rate, int *out_start, int *out_end)
{
  *out_start = frame_at_or_after (strip->start, rate);
  *out_end = frame_at_or_after (strip->start + strip->length, rate);
}

gboolean
anim_strip_find_picture (const AnimStrip *strip, AnimTime time, AnimRate rate, double *out_source)
{
  double frame_length = (double) rate.den / rate.num;
  double seconds = anim_time_to_seconds (time);
  AnimPass pass;

  if (strip->after == ANIM_AFTER_HOLD)
    seconds = fmin (seconds, (frame_at_or_after (strip->start + strip->length, rate) - 1) * frame_length);
  if (!anim_strip_find_pass (strip, seconds, &pass))
    return FALSE;

  /* Backwards, it counts whole frames from the other end, since the last may be only part of one. */
  double along = seconds - pass.start;

  if (pass.speed < 0)
    along = (frame_at_or_after (pass.end - seconds, rate) - 1) * frame_length;
  *out_source = strip->in + fmax (along, 0) * strip->speed;
  return TRUE;
}

AnimRect
anim_reference_place (AnimLayer *layer, int width, int height)
{
  const double *middle = layer->params[ANIM_REFERENCE_PARAM_MIDDLE].value.v;
  const double *stretch = layer->params[ANIM_REFERENCE_PARAM_STRETCH].value.v;
  double scale = number_of (layer, ANIM_REFERENCE_PARAM_SCALE) / 100;
  AnimRect place = { .width = anim_nearest (CLAMP (width * stretch[0] * scale, 1, ANIM_MAX_COORDINATE)),
                     .height = anim_nearest (CLAMP (height * stretch[1] * scale, 1, ANIM_MAX_COORDINATE)) };

  place.x = (int) floor (middle[0] - place.width / 2.0);
  place.y = (int) floor (middle[1] - place.height / 2.0);
  return place;
}

gboolean
anim_doc_has_guides (AnimDoc *doc)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  gboolean any = FALSE;

  for (guint i = 0; i < layers->len; i++)
    any = any || anim_layer_is_guide (layers->pdata[i]);
  return any;
}
