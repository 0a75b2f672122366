#include "io/stf/stf-private.h"

#include <glib/gi18n-lib.h>

/* The container; or its JSON alone; or one animation from that. */
static gboolean
recognise (const char *path, const char *head, gsize size)
{
  if (!head)
    return FALSE;
  return g_str_has_prefix (head, STF_MAGIC) || anim_json_head_find (head, "stf") == '{'
         || (anim_json_head_find (head, "resources") == '{' && strstr (head, "\"stf."))
         || (anim_json_head_find (head, "tracks") == '['
             && (strstr (head, "\"stf.animation\"") || strstr (head, "\"subtracks\"")));
}

const AnimClipFormat anim_clip_format_stf = {
  .name = "stf",
  .title = N_ ("STF scenes"),
  .extensions = (const char *const[]){ "stf", "json", NULL },
  .options = 1U << ANIM_CLIP_AUTHORED | 1U << ANIM_CLIP_SAMPLES,
  .recognise = recognise,
  .read = stf_read,
  .write = stf_write,
};
