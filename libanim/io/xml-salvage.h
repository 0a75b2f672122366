#pragma once

#include "io/xml.h"

/* anim_xml_read, unless there is damage to add to. Then a part that is cut short or garbled gives the elements
 * that can be made out, and one that is lost gives NULL with no error. */
xmlDoc *anim_xml_salvage (AnimZip *zip, const char *name, AnimDamage *damage, GError **error);
