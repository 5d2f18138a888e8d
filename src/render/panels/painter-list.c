#include "algorithms/gmdh/show/gmdh-parts.h"
#include "algorithms/memory/show/memory-parts.h"
#include "render/panels/painter.h"

extern const NetworkPainter layered_painter;

/* A painter for one algorithm comes before the one for its whole kind of network. */
static const NetworkPainter *const painters[] = {
  &gmdh_painter, &hopfield_painter, &hamming_painter, &tracing_painter, &layered_painter, NULL,
};

const NetworkPainter *
painter_for (const Snapshot *snapshot)
{
  for (const NetworkPainter *const *painter = painters; *painter != NULL; painter++)
    if ((*painter)->draws (snapshot))
      return *painter;
  return NULL;
}
