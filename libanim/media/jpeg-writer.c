#include "media/jpeg-writer.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

GBytes *
anim_jpeg_write (const AnimRows *rows, int quality)
{
  struct jpeg_error_mgr errors;
  struct jpeg_compress_struct jpeg = { .err = jpeg_std_error (&errors) };
  unsigned char *data = NULL;
  unsigned long size = 0;

  jpeg_create_compress (&jpeg);
  jpeg_mem_dest (&jpeg, &data, &size);
  jpeg.image_width = rows->width;
  jpeg.image_height = rows->height;
  jpeg.input_components = 4;
  jpeg.in_color_space = JCS_EXT_RGBX;
  jpeg_set_defaults (&jpeg);
  jpeg_set_quality (&jpeg, quality, TRUE);
  jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1; /* 4:4:4 keeps coloured lines sharp */
  jpeg.optimize_coding = TRUE;
  jpeg_start_compress (&jpeg, TRUE);
  for (int y = 0; y < rows->height; y++)
    jpeg_write_scanlines (&jpeg, (JSAMPROW[]){ anim_rows_at (rows, 0, y) }, 1);
  jpeg_finish_compress (&jpeg);
  jpeg_destroy_compress (&jpeg);
  return g_bytes_new_with_free_func (data, size, free, data);
}
