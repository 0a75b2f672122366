#include "doc/camera.h"
#include "doc/edit-layers.h"
#include "doc/strip.h"
#include "io/cels/cel-private.h"

#include <glib/gi18n-lib.h>

CelLayer *
cel_layer_new (AnimLayer *layer)
{
  CelLayer *cel = g_new0 (CelLayer, 1);

  cel->name = g_strdup (layer->name);
  cel->locked = anim_layer_get_setting (layer, ANIM_PARAM_LOCKED);
  cel->label = anim_layer_get_setting (layer, ANIM_PARAM_LABEL);
  return cel;
}

void
cel_layer_free (CelLayer *layer)
{
  g_clear_pointer (&layer->children, g_ptr_array_unref);
  g_clear_pointer (&layer->pictures, g_ptr_array_unref);
  g_clear_pointer (&layer->exposures, g_array_unref);
  g_free (layer->name);
  g_free (layer);
}

CelSpan
cel_measure_param (const CelShot *shot, AnimLayer *layer, int param)
{
  CelSpan span = { INFINITY, -INFINITY };
  int last = layer->params[param].curve ? shot->last : shot->first;

  for (int frame = shot->first; frame <= last; frame++)
    {
      AnimValueFade fade = anim_layer_evaluate_fade (layer, param, anim_doc_time_of (shot->doc, frame));
      double to = fade.part > 0 ? fade.to.v[0] : fade.from.v[0];

      span = (CelSpan){ fmin (span.least, fmin (fade.from.v[0], to)),
                        fmax (span.most, fmax (fade.from.v[0], to)) };
    }
  return span;
}

void
cel_note (CelShot *shot, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (!shot->is_hiding && g_hash_table_add (shot->noted, g_strdup (text)))
    g_ptr_array_add (shot->notes, g_steal_pointer (&text));
}

void
cel_rename (CelShot *shot, CelLayer *layer, char *name)
{
  if (!g_str_equal (layer->name, name))
    cel_note (shot, _ ("“%s” is written as “%s”"), layer->name, name);
  g_free (layer->name);
  layer->name = name;
}

void
cel_note_size (CelShot *shot, GBytes *description)
{
  if (g_bytes_get_size (description) > ANIM_MAX_XML_BYTES)
    cel_note (shot,
              _ ("It has so many exposures that it is past the limit of %d MiB, and Pegbar cannot open it"),
              (int) (ANIM_MAX_XML_BYTES >> 20));
}

static void
note_strips (CelShot *shot)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (shot->doc->root);

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      if (anim_layer_is_guide (layer))
        cel_note (shot, _ ("The reference “%s” is left out"), layer->name);
      else if (layer->kind == &anim_kind_sound)
        cel_note (shot, _ ("The sound “%s” is left out"), layer->name);
      else if (anim_layer_has_sound (layer))
        cel_note (shot, _ ("The sound of “%s” is left out"), layer->name);
      else if (layer->kind == &anim_kind_camera && anim_layer_is_hidden (layer))
        cel_note (shot, "%s", _ ("The hidden camera is left out"));
    }
}

static void
note_settings (CelShot *shot)
{
  AnimDoc *doc = shot->doc;

  if (anim_doc_has_camera (doc))
    cel_note (shot, _ ("The camera is baked into each layer, and the pictures have its size, %d × %d"),
              shot->width, shot->height);
  if (doc->profile)
    cel_note (shot, "%s",
              _ ("The colours are converted to sRGB, in which layers may blend a little differently"));
  if (doc->deep)
    cel_note (shot, "%s", _ ("The pictures have 8 bits a channel, and not 16"));
  if (doc->markers->len > 0)
    cel_note (shot, "%s", _ ("The markers are left out"));
  if (doc->palette->len > 0)
    cel_note (shot, "%s", _ ("The palette is left out"));
}

CelShot *
cel_shot_new (AnimDoc *doc, AnimId current, int first, int last, const CelTraits *traits, GPtrArray *notes,
              AnimProgress *progress, GError **error)
{
  g_autoptr (CelShot) shot = g_new (CelShot, 1);

  *shot = (CelShot){ .traits = traits,
                     .doc = anim_doc_ref (doc),
                     .current = current,
                     .first = first,
                     .last = last,
                     .width = anim_doc_get_picture (doc).width,
                     .height = anim_doc_get_picture (doc).height,
                     .layers = g_ptr_array_new_with_free_func ((GDestroyNotify) cel_layer_free),
                     .leaves = g_ptr_array_new (),
                     .noted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                     .notes = notes,
                     .progress = progress };
  note_strips (shot);
  if (!cel_sort_layers (shot, error))
    return NULL;
  note_settings (shot);
  return g_steal_pointer (&shot);
}

void
cel_shot_free (CelShot *shot)
{
  g_hash_table_unref (shot->noted);
  g_ptr_array_unref (shot->leaves);
  g_ptr_array_unref (shot->layers);
  anim_doc_unref (shot->doc);
  g_free (shot);
}
