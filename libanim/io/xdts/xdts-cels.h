/* Finds a column's cels. A sheet names no files, and every program lays them out in its own way. */
#pragma once

#include "io/cels/cel-files.h"

typedef struct XdtsCels XdtsCels;

/* sheet is the sheet's name, without its folder and extension. */
XdtsCels *xdts_cels_new (CelFiles *files, const char *sheet, const char *column);
void xdts_cels_free (XdtsCels *cels);

/* Lends the name of the file for a value in the column, or gives NULL. */
const char *xdts_cels_find (XdtsCels *cels, const char *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (XdtsCels, xdts_cels_free)
