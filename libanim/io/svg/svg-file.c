/* Reads an SVG from a file, and opens one as a shot. */
#include "base/error.h"
#include "base/text.h"
#include "doc/edit-layers.h"
#include "io/format.h"
#include "io/svg/svg.h"
#include "io/text-file.h"

#include <glib/gi18n-lib.h>

#define HEAD_BYTES 16384 /* in which the root element must start */

AnimSvg *
anim_svg_read_file (const char *path, AnimSvgOptions options, AnimId *inout_last_id, GError **error)
{
  g_autoptr (GBytes) bytes = anim_file_read_start (path, ANIM_MAX_XML_BYTES + 1, error);

  if (bytes && g_bytes_get_size (bytes) > ANIM_MAX_XML_BYTES)
    {
      anim_fail (error, ANIM_ERROR_LIMIT, _ ("An SVG can be at most %d MiB"), (int) (ANIM_MAX_XML_BYTES >> 20));
      return NULL;
    }
  return bytes ? anim_svg_read (bytes, options, inout_last_id, error) : NULL;
}

static gboolean
recognise (const AnimInput *input)
{
  g_autofree char *text = input->zip ? NULL : anim_text_file_peek (input->path, HEAD_BYTES);

  return text && text[strspn (text, " \t\r\n")] == '<' && (strstr (text, "<svg") || strstr (text, ":svg"));
}

static gboolean
read_shot (const AnimInput *input, AnimOpened *opened, GError **error)
{
  g_autoptr (AnimDocDraft) doc = anim_doc_draft_new (1, 1, (AnimRate){ 24, 1 });
  g_autofree char *name = g_filename_display_basename (input->path);

  if (anim_path_has_extension (name, "svg"))
    *strrchr (name, '.') = '\0';

  g_autoptr (AnimLayerDraft) layer =
      anim_layer_draft_new (&anim_kind_vector, anim_doc_draft_new_id (doc), name);
  g_autoptr (AnimSvg) svg = anim_svg_read_file (input->path, (AnimSvgOptions){ 0 }, &doc->last_id, error);
  AnimPoint size =
      svg ? (AnimPoint){ ceil (fmin (svg->size.x, 1e15) - 1e-3), ceil (fmin (svg->size.y, 1e15) - 1e-3) }
          : (AnimPoint){ 0 };

  if (!svg || !anim_doc_check_size ((gint64) size.x, (gint64) size.y, error)
      || !anim_svg_fill_layer (svg, layer, doc, error))
    return FALSE;
  doc->width = (int) size.x;
  doc->height = (int) size.y;
  anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  for (guint i = 0; i < svg->notes->len; i++)
    anim_opened_warn (opened, "%s", (const char *) svg->notes->pdata[i]);
  if (!anim_doc_draft_insert_layer (doc, layer, (AnimPlace){ ANIM_ROOT_ID }, error))
    return FALSE;
  opened->doc = anim_doc_draft_freeze (g_steal_pointer (&doc));
  return TRUE;
}

const AnimFormat anim_format_svg = { "svg", N_ ("SVG picture"), "svg", recognise, read_shot };
