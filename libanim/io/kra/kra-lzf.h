/* Expands LZF. liblzf copies overlapping matches a byte at a time, and cels are mostly such runs: with it, this
 * step was two fifths of a whole PNG export. The tests hold this decoder to liblzf's results. */
#pragma once

#include <glib.h>

/* Copies are made in whole blocks, so out needs this many bytes more than out_size. */
#define KRA_LZF_SLACK 32

/* FALSE unless in expands to exactly out_size bytes. */
gboolean kra_lzf_expand (const guint8 *in, gsize in_size, guint8 *out, gsize out_size);
