#include "base/parallel.h"
#include "doc/track.h"
#include "io/cels/cel-pictures.h"
#include "io/ora/ora.h"
#include "io/thumbnail.h"
#include "io/xml.h"
#include "io/zip-writer.h"

#include <glib/gi18n-lib.h>

static const CelTraits traits = { .has_styles = TRUE, .crops = TRUE, .name_blend = ora_name_blend };

typedef struct
{
  CelShot *shot;
  AnimZipWriter *zip;
  GBytes *empty; /* the picture of a layer that shows nothing */
  int n_pictures;
} Writing;

static void
set_style (Writing *job, xmlNode *node, const CelLayer *layer)
{
  const char *blend = ora_name_blend (layer->blend);

  anim_xml_set_text (node, "name", layer->name);
  anim_xml_set_number (node, "opacity", layer->opacity);
  anim_xml_set_text (node, "visibility", layer->visible ? "visible" : "hidden");
  anim_xml_set_text (node, "composite-op",
                     layer->inherits_alpha && layer->blend == ANIM_BLEND_NORMAL ? ORA_ATOP : blend);
  if (layer->inherits_alpha)
    anim_xml_set_text (node, "alpha-preserve", "true");
  if (layer->locked)
    anim_xml_set_text (node, "edit-locked", "true");
  if (layer->current)
    anim_xml_set_text (node, "selected", "true");
  if (g_str_has_prefix (blend, "krita:") || (layer->inherits_alpha && layer->blend != ANIM_BLEND_NORMAL))
    cel_note (job->shot, _ ("“%s” blends in a way that Krita reads, but other programs may not"), layer->name);
}

static void
set_picture (Writing *job, xmlNode *node, const CelPicture *picture)
{
  g_autofree char *entry = g_strdup_printf ("data/%d.png", ++job->n_pictures);

  anim_xml_set_text (node, "src", entry);
  anim_xml_set_number (node, "x", picture ? picture->area.x : 0);
  anim_xml_set_number (node, "y", picture ? picture->area.y : 0);
  anim_zip_writer_add (job->zip, entry, picture ? picture->png : job->empty, FALSE);
}

static void
add_layers (Writing *job, xmlNode *stack, GPtrArray *layers)
{
  for (guint i = layers->len; i-- > 0;)
    {
      const CelLayer *layer = layers->pdata[i];
      xmlNode *node = anim_xml_add (stack, layer->children ? "stack" : "layer");

      set_style (job, node, layer);
      if (layer->children)
        {
          anim_xml_set_text (node, "isolation", layer->passes_through ? "auto" : "isolate");
          add_layers (job, node, layer->children);
        }
      else
        set_picture (job, node, g_array_index (layer->exposures, CelExposure, 0).picture);
    }
}

static GBytes *
stack_xml_new (Writing *job)
{
  g_autoptr (xmlDoc) xml = anim_xml_new ("image");
  xmlNode *image = xmlDocGetRootElement (xml);

  anim_xml_set_text (image, "version", "0.0.4");
  anim_xml_set_number (image, "w", job->shot->width);
  anim_xml_set_number (image, "h", job->shot->height);
  add_layers (job, anim_xml_add (image, "stack"), job->shot->layers);
  return anim_xml_dump (xml);
}

static GBytes *
empty_picture_new (GError **error)
{
  g_autoptr (AnimDocDraft) nothing = anim_doc_draft_new (1, 1, (AnimRate){ 1, 1 });
  g_autoptr (AnimPlan) plan = anim_plan_new (nothing, 0, NULL);

  return cel_encode_plan (plan, 1, error);
}

gboolean
ora_write (AnimDoc *doc, AnimCursor cursor, const char *path, GPtrArray *notes, AnimProgress *progress,
           GError **error)
{
  g_autoptr (CelShot) shot =
      cel_shot_new (doc, cursor.layer, cursor.frame, cursor.frame, &traits, notes, progress, error);

  if (!shot || !cel_write_pictures (shot, NULL, error))
    return FALSE;

  g_autoptr (AnimPlan) whole =
      anim_plan_new (doc, cursor.frame, &(AnimPlanOptions){ .camera = TRUE, .to_srgb = TRUE });
  g_autoptr (GBytes) merged = cel_encode_plan (whole, anim_parallel_threads (0), error);
  g_autoptr (GBytes) thumbnail = merged ? anim_thumbnail_new (doc, cursor.frame, error) : NULL;
  g_autoptr (GBytes) empty = thumbnail ? empty_picture_new (error) : NULL;
  g_autoptr (GBytes) mime_type = g_bytes_new_static (ORA_MIME_TYPE, strlen (ORA_MIME_TYPE));
  g_autoptr (AnimZipWriter) zip = anim_zip_writer_new ();

  if (!empty)
    return FALSE;
  anim_zip_writer_add (zip, "mimetype", mime_type, FALSE);

  g_autoptr (GBytes) stack = stack_xml_new (&(Writing){ shot, zip, empty });

  anim_zip_writer_add (zip, ORA_STACK, stack, TRUE);
  anim_zip_writer_add (zip, "mergedimage.png", merged, FALSE);
  anim_zip_writer_add (zip, "Thumbnails/thumbnail.png", thumbnail, FALSE);
  if (anim_doc_get_last_key_frame (doc) > 0)
    cel_note (shot, _ ("Only frame %d is written, since the format holds one picture"),
              cursor.frame + doc->first_number);
  return anim_progress_check (progress, error) && anim_zip_writer_save (zip, path, ANIM_DURABLE, error);
}
