#include "canvas/renderer.h"

#include "base/budget.h"
#include "base/parallel.h"

struct PbRenderer
{
  PbRenderedFunc func;
  gpointer data;
  GThread *thread;

  /* The thread's own. */
  AnimFrameCache *cache;
  GArray *blocks;       /* of the last rendering, to reuse */
  guint64 fleeting_key; /* of the last plan, if it is to be forgotten */

  GMutex lock; /* guards the rest */
  GCond wake;
  PbRenderRequest request; /* its plan is NULL when there is none */
  PbRendering finished;    /* its blocks are NULL when there is none */
  guint delivery;
  gboolean quit;
};

typedef struct
{
  const AnimFrame *frame;
  const PbRenderRequest *request;
  GArray *blocks;
} Resampling;

/* Windows divide the frames' share of the memory budget among them. */
static int n_renderers; /* atomic */

static void
request_clear (PbRenderRequest *request)
{
  g_clear_pointer (&request->plan, anim_plan_unref);
  g_clear_pointer (&request->next, anim_plan_unref);
}

static void
rendering_clear (PbRendering *rendering)
{
  g_clear_pointer (&rendering->blocks, g_array_unref);
  g_clear_error (&rendering->error);
}

static void
block_clear (gpointer block)
{
  g_bytes_unref (((PbBlock *) block)->pixels);
}

static GArray *
blocks_new (void)
{
  GArray *blocks = g_array_new (FALSE, FALSE, sizeof (PbBlock));

  g_array_set_clear_func (blocks, block_clear);
  return blocks;
}

static GBytes *
ref_unchanged (GArray *blocks, guint64 key)
{
  for (guint i = 0; i < blocks->len; i++)
    if (g_array_index (blocks, PbBlock, i).key == key)
      return g_bytes_ref (g_array_index (blocks, PbBlock, i).pixels);
  return NULL;
}

static gboolean
resample_block (int index, int worker, gpointer data, GError **error)
{
  const Resampling *job = data;
  PbBlock *block = &g_array_index (job->blocks, PbBlock, index);

  if (!block->pixels)
    block->pixels =
        anim_turned_draw_block (job->frame, job->request->port.view, block->area, job->request->pixel_grid);
  return TRUE;
}

static void
resample (PbRenderer *renderer, const AnimFrame *frame, const PbRenderRequest *request, GArray *blocks)
{
  const AnimViewport *port = &request->port;
  AnimPoint corner = anim_viewport_get_drawn_corner (port);
  g_autoptr (GArray) areas = g_array_new (FALSE, FALSE, sizeof (AnimRect));

  anim_turned_list_blocks (
      frame, port->view, (AnimRect){ (int) -corner.x, (int) -corner.y, (int) port->size.x, (int) port->size.y },
      areas);
  for (guint i = 0; i < areas->len; i++)
    {
      PbBlock block = { .area = g_array_index (areas, AnimRect, i) };

      block.key = anim_turned_get_block_key (frame, port->view, block.area, request->pixel_grid);
      block.pixels = ref_unchanged (renderer->blocks, block.key);
      g_array_append_val (blocks, block);
    }
  anim_parallel_for ((int) blocks->len, anim_parallel_threads (0), resample_block,
                     &(Resampling){ frame, request, blocks }, NULL);
}

static PbRendering
render (PbRenderer *renderer, const PbRenderRequest *request)
{
  PbRendering rendering = { .port = request->port, .blocks = blocks_new (), .tick = request->tick };
  const AnimFrame *frame =
      anim_frame_cache_get (renderer->cache, request->plan, anim_parallel_threads (0), &rendering.error);

  if (frame)
    resample (renderer, frame, request, rendering.blocks);
  if (renderer->fleeting_key != request->plan->key)
    anim_frame_cache_forget (renderer->cache, renderer->fleeting_key);
  renderer->fleeting_key = request->fleeting ? request->plan->key : 0;
  g_array_unref (renderer->blocks);
  renderer->blocks = g_array_ref (rendering.blocks);
  return rendering;
}

static gboolean
deliver (gpointer data)
{
  PbRenderer *renderer = data;

  g_mutex_lock (&renderer->lock);
  PbRendering rendering = renderer->finished;

  renderer->finished = (PbRendering){ 0 };
  renderer->delivery = 0;
  g_mutex_unlock (&renderer->lock);

  renderer->func (&rendering, renderer->data);
  rendering_clear (&rendering);
  return G_SOURCE_REMOVE;
}

static void
serve_locked (PbRenderer *renderer)
{
  PbRenderRequest request = renderer->request;

  renderer->request = (PbRenderRequest){ 0 };
  g_mutex_unlock (&renderer->lock);
  anim_frame_cache_set_budget (renderer->cache,
                               anim_budget_get (ANIM_SHARE_FRAMES) / (gsize) g_atomic_int_get (&n_renderers));
  PbRendering rendering = render (renderer, &request);
  g_mutex_lock (&renderer->lock);

  rendering_clear (&renderer->finished);
  renderer->finished = rendering;
  if (!renderer->delivery)
    renderer->delivery = g_idle_add_full (G_PRIORITY_DEFAULT, deliver, renderer, NULL);

  gboolean has_time = request.next && !renderer->request.plan;

  g_mutex_unlock (&renderer->lock);
  if (has_time)
    anim_frame_cache_get (renderer->cache, request.next, anim_parallel_threads (0), NULL);
  request_clear (&request);
  g_mutex_lock (&renderer->lock);
}

static gpointer
serve (gpointer data)
{
  PbRenderer *renderer = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&renderer->lock);

  while (!renderer->quit)
    if (renderer->request.plan)
      serve_locked (renderer);
    else
      g_cond_wait (&renderer->wake, &renderer->lock);
  return NULL;
}

PbRenderer *
pb_renderer_new (PbRenderedFunc func, gpointer data)
{
  PbRenderer *renderer = g_new0 (PbRenderer, 1);

  renderer->func = func;
  renderer->data = data;
  g_atomic_int_inc (&n_renderers);
  renderer->cache = anim_frame_cache_new (0);
  renderer->blocks = blocks_new ();
  g_mutex_init (&renderer->lock);
  g_cond_init (&renderer->wake);
  renderer->thread = g_thread_new ("canvas", serve, renderer);
  return renderer;
}

void
pb_renderer_free (PbRenderer *renderer)
{
  g_mutex_lock (&renderer->lock);
  renderer->quit = TRUE;
  g_cond_signal (&renderer->wake);
  g_mutex_unlock (&renderer->lock);
  g_thread_join (renderer->thread);
  g_atomic_int_add (&n_renderers, -1);

  g_clear_handle_id (&renderer->delivery, g_source_remove);
  request_clear (&renderer->request);
  rendering_clear (&renderer->finished);
  g_array_unref (renderer->blocks);
  anim_frame_cache_free (renderer->cache);
  g_mutex_clear (&renderer->lock);
  g_cond_clear (&renderer->wake);
  g_free (renderer);
}

void
pb_renderer_request (PbRenderer *renderer, const PbRenderRequest *request)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&renderer->lock);

  request_clear (&renderer->request);
  renderer->request = *request;
  anim_plan_ref (request->plan);
  if (request->next)
    anim_plan_ref (request->next);
  g_cond_signal (&renderer->wake);
}
