/* What could not be read of a damaged file. A reader that is given one goes on past damage and lists it here;
 * one that is given NULL stops with an error. Drawings are read late, so any thread may add to it. */
#pragma once

#include <glib.h>

typedef struct AnimDamage AnimDamage;

AnimDamage *anim_damage_new (void);

/* Both take NULL. */
AnimDamage *anim_damage_ref (AnimDamage *damage);
void anim_damage_unref (AnimDamage *damage);

/* A translated line. Repeats are dropped, and past a few hundred they are only counted. */
void anim_damage_add (AnimDamage *damage, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* If *error tells of damage and damage is not NULL: clears it, adds a line with the consequence that format
 * gives and the cause, and gives TRUE. Once there is some damage, a value past a limit is taken for more. */
gboolean anim_damage_absorb (AnimDamage *damage, GError **error, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* These take NULL. */
guint anim_damage_count (AnimDamage *damage);
GPtrArray *anim_damage_list (AnimDamage *damage);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimDamage, anim_damage_unref)
