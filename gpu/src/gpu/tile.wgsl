// A whole step in one dispatch. A workgroup convolves two 64x64 tiles, as the real and imaginary parts of
// one transform. The kernel's spectrum is real, so they never mix.
//
// Each thread holds 4x4 values, so there are three radix-4 stages each way, with a barrier between each
// and the next. Kernels that read the same channel share its forward transform.

const SIDE = 64u;

// 32 KiB, which is twice what wgpu's default limits give.
var<workgroup> tile: array<vec2f, SIDE * SIDE>;

struct Four { a: vec2f, b: vec2f, c: vec2f, d: vec2f }
struct Block { a: Four, b: Four, c: Four, d: Four }

// The cells that a workgroup writes.
struct Output {
    kernel: PassParams,
    // The index of the channel's first cell.
    start: u32,
    corner: vec2u,
}

// Transforms four values. `sign` is 1 forwards and -1 back.
fn butterfly(v: Four, sign: f32) -> Four {
    let turned = (v.b - v.d).yx * vec2(sign, -sign);
    return Four((v.a + v.c) + (v.b + v.d), (v.a - v.c) + turned, (v.a + v.c) - (v.b + v.d), (v.a - v.c) - turned);
}

// Returns the powers of one of the first sixteen 64th roots of unity.
fn powers(root: u32, sign: f32) -> Four {
    let s = vec2(1.0, sign);
    let once = twiddles[32u * root] * s;
    let twice = twiddles[64u * root] * s;
    return Four(vec2(1.0, 0.0), once, twice, times(once, twice));
}

fn twist(v: Four, w: Four) -> Four {
    return Four(v.a, times(v.b, w.b), times(v.c, w.c), times(v.d, w.d));
}

fn transposed(v: Block) -> Block {
    return Block(
        Four(v.a.a, v.b.a, v.c.a, v.d.a), Four(v.a.b, v.b.b, v.c.b, v.d.b),
        Four(v.a.c, v.b.c, v.c.c, v.d.c), Four(v.a.d, v.b.d, v.c.d, v.d.d));
}

fn butterfly_rows(v: Block, sign: f32) -> Block {
    return Block(butterfly(v.a, sign), butterfly(v.b, sign), butterfly(v.c, sign), butterfly(v.d, sign));
}

fn twist_rows(v: Block, w: Four) -> Block {
    return Block(twist(v.a, w), twist(v.b, w), twist(v.c, w), twist(v.d, w));
}

fn butterflies(v: Block, sign: f32) -> Block {
    return transposed(butterfly_rows(transposed(butterfly_rows(v, sign)), sign));
}

fn twists(v: Block, thread: vec2u, span: u32, sign: f32) -> Block {
    let root = thread % span * (16u / span);
    return transposed(twist_rows(transposed(twist_rows(v, powers(root.x, sign))), powers(root.y, sign)));
}

// Returns the four places along an axis that a thread holds, `span` apart.
fn places(thread: u32, span: u32) -> vec4u {
    return thread / span * 4u * span + thread % span + vec4(0u, 1u, 2u, 3u) * span;
}

// Returns those places in a row, shuffled so that 16 neighbouring threads use 16 different banks at every span.
fn columns(thread: u32, span: u32) -> vec4u {
    let x = places(thread, span);
    return x ^ (x / 16u * 5u);
}

fn put_row(at: vec4u, v: Four) {
    tile[at.x] = v.a;
    tile[at.y] = v.b;
    tile[at.z] = v.c;
    tile[at.w] = v.d;
}

fn get_row(at: vec4u) -> Four {
    return Four(tile[at.x], tile[at.y], tile[at.z], tile[at.w]);
}

// Hands the values round for another span. A thread writes only the places that it last read, so one barrier is enough.
fn exchange(v: Block, thread: vec2u, old_span: u32, new_span: u32) -> Block {
    var x = columns(thread.x, old_span);
    var y = places(thread.y, old_span) * SIDE;
    put_row(x + y.x, v.a);
    put_row(x + y.y, v.b);
    put_row(x + y.z, v.c);
    put_row(x + y.w, v.d);
    workgroupBarrier();
    x = columns(thread.x, new_span);
    y = places(thread.y, new_span) * SIDE;
    return Block(get_row(x + y.x), get_row(x + y.y), get_row(x + y.z), get_row(x + y.w));
}

fn load_row(left: vec4u, right: vec4u) -> Four {
    return Four(
        vec2(before[left.x], before[right.x]), vec2(before[left.y], before[right.y]),
        vec2(before[left.z], before[right.z]), vec2(before[left.w], before[right.w]));
}

fn filter_row(v: Four, at: u32) -> Four {
    return Four(v.a * weights[at], v.b * weights[at + 256u], v.c * weights[at + 512u], v.d * weights[at + 768u]);
}

fn halo() -> vec2u {
    return vec2(params.x.halo, params.y.halo);
}

// Returns the distance from one tile to the next.
fn stride() -> vec2u {
    return SIDE - 2u * halo();
}

fn store(out: Output, x: u32, y: u32, averages: vec2f) {
    let inside = vec2(x, y) - halo();
    let cell = out.corner + inside;
    if all(inside < stride()) && cell.y < params.y.len {
        let index = out.start + cell.y * params.x.len + cell.x;
        if cell.x < params.x.len {
            grow(out.kernel, index, averages.x);
        }
        if cell.x + stride().x < params.x.len {
            grow(out.kernel, index + stride().x, averages.y);
        }
    }
}

fn store_row(out: Output, x: vec4u, y: u32, v: Four) {
    store(out, x.x, y, v.a);
    store(out, x.y, y, v.b);
    store(out, x.z, y, v.c);
    store(out, x.w, y, v.d);
}

// Wraps places that are under three times `len`, much more cheaply than `%`.
fn wrapped(place: vec4u, len: u32) -> vec4u {
    let once = min(place, place - len);
    return min(once, once - len);
}

// Reads both tiles of a channel, and transforms them.
fn forward(source: u32, corner: vec2u, thread: vec2u) -> Block {
    let start = corner + vec2(params.x.len, params.y.len) - halo();
    let left = wrapped(start.x + places(thread.x, 16u), params.x.len);
    let right = wrapped(left + stride().x, params.x.len);
    let rows = source + wrapped(start.y + places(thread.y, 16u), params.y.len) * params.x.len;
    var v = Block(
        load_row(left + rows.x, right + rows.x), load_row(left + rows.y, right + rows.y),
        load_row(left + rows.z, right + rows.z), load_row(left + rows.w, right + rows.w));
    v = exchange(twists(butterflies(v, 1.0), thread, 16u, 1.0), thread, 16u, 4u);
    v = exchange(twists(butterflies(v, 1.0), thread, 4u, 1.0), thread, 4u, 1u);
    return butterflies(v, 1.0);
}

// Multiplies by a pass's spectrum, transforms back, and grows the cells.
fn finish(frequencies: Block, world: u32, index: u32, corner: vec2u, thread: vec2u) {
    let at = index * SIDE * SIDE + thread.y * 16u + thread.x;
    var v = Block(
        filter_row(frequencies.a, at), filter_row(frequencies.b, at + 1024u),
        filter_row(frequencies.c, at + 2048u), filter_row(frequencies.d, at + 3072u));
    v = exchange(butterflies(v, -1.0), thread, 1u, 4u);
    v = exchange(butterflies(twists(v, thread, 4u, -1.0), -1.0), thread, 4u, 16u);
    v = butterflies(twists(v, thread, 16u, -1.0), -1.0);

    let out = Output(passes[index], channel_start(world, passes[index].feeds), corner);
    let x = places(thread.x, 16u);
    let y = places(thread.y, 16u);
    store_row(out, x, y.x, v.a);
    store_row(out, x, y.y, v.b);
    store_row(out, x, y.z, v.c);
    store_row(out, x, y.w, v.d);
}

@compute @workgroup_size(16, 16)
fn step_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    let corner = group.xy * stride() * vec2(2u, 1u);
    let first = group.z * params.passes;
    if !HAS_MANY_PASSES {
        let source = channel_start(group.z, passes[first].reads);
        finish(forward(source, corner, local.xy), group.z, first, corner, local.xy);
        return;
    }
    var frequencies = Block();
    for (var index = first; index < first + params.passes; index++) {
        if passes[index].is_first_reader != 0u {
            frequencies = forward(channel_start(group.z, passes[index].reads), corner, local.xy);
        }
        finish(frequencies, group.z, index, corner, local.xy);
        workgroupBarrier();
    }
}
