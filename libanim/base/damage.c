#include "base/damage.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n-lib.h>

#define MAX_LINES 500

struct AnimDamage
{
  GMutex lock;
  GPtrArray *lines; /* in order */
  GHashTable *seen; /* owns them, and those past the last */
};

AnimDamage *
anim_damage_new (void)
{
  AnimDamage *damage = g_atomic_rc_box_new0 (AnimDamage);

  g_mutex_init (&damage->lock);
  damage->lines = g_ptr_array_new ();
  damage->seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return damage;
}

AnimDamage *
anim_damage_ref (AnimDamage *damage)
{
  return damage ? g_atomic_rc_box_acquire (damage) : NULL;
}

static void
damage_clear (gpointer data)
{
  AnimDamage *damage = data;

  g_ptr_array_unref (damage->lines);
  g_hash_table_unref (damage->seen);
  g_mutex_clear (&damage->lock);
}

void
anim_damage_unref (AnimDamage *damage)
{
  if (damage)
    g_atomic_rc_box_release_full (damage, damage_clear);
}

void
anim_damage_add (AnimDamage *damage, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = anim_text_format_line (format, arguments);
  va_end (arguments);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&damage->lock);

  if (g_hash_table_contains (damage->seen, line))
    return;
  if (damage->lines->len < MAX_LINES)
    g_ptr_array_add (damage->lines, line);
  g_hash_table_add (damage->seen, g_steal_pointer (&line));
}

gboolean
anim_damage_absorb (AnimDamage *damage, GError **error, const char *format, ...)
{
  va_list arguments;

  if (!damage || !*error || (*error)->domain != ANIM_ERROR
      || !((*error)->code == ANIM_ERROR_DAMAGED
           || ((*error)->code == ANIM_ERROR_LIMIT && anim_damage_count (damage) > 0)))
    return FALSE;
  va_start (arguments, format);
  g_autofree char *consequence = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  anim_damage_add (damage, "%s: %s", consequence, (*error)->message);
  g_clear_error (error);
  return TRUE;
}

guint
anim_damage_count (AnimDamage *damage)
{
  g_autoptr (GMutexLocker) locker = damage ? g_mutex_locker_new (&damage->lock) : NULL;

  return damage ? g_hash_table_size (damage->seen) : 0;
}

GPtrArray *
anim_damage_list (AnimDamage *damage)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  guint count = anim_damage_count (damage);
  g_autoptr (GMutexLocker) locker = damage ? g_mutex_locker_new (&damage->lock) : NULL;

  for (guint i = 0; damage && i < damage->lines->len; i++)
    g_ptr_array_add (lines, g_strdup (damage->lines->pdata[i]));
  if (count > lines->len)
    g_ptr_array_add (lines,
                     g_strdup_printf (ngettext ("And %u more fault", "And %u more faults", count - lines->len),
                                      count - lines->len));
  return lines;
}
