// The constants, the rule's functions and `generations` come before this text. `layout.rs` has the layout.

struct Line { before: vec4u, centre: vec4u, after: vec4u }
struct Rows { upper: vec4u, lower: vec4u }
struct Band { top: i32, rows: i32 }
// What one thread covers: a unit of each row from `top` to just before `end`.
struct Strip { unit: i32, top: i32, end: i32 }

struct Totals {
    population_low: atomic<u32>,
    population_high: atomic<u32>,
    // Each is the largest so far. The first two are inverted, and the last two are past the cells.
    left: atomic<u32>,
    top: atomic<u32>,
    right: atomic<u32>,
    bottom: atomic<u32>,
    fingerprint: atomic<u32>,
}

@group(0) @binding(0) var<uniform> band: Band;
@group(0) @binding(1) var<storage, read_write> cells: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> next: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> totals: Totals;

// The bits of each word that are a unit's own, and not its halo.
const OWN = 0x3ffffffcu;

// Rows count from the band's first, and units from the grid's first. Both may be negative.
fn place(row: i32, unit: i32) -> i32 {
    return (row + HALO) * (UNITS + 2) + unit + 1;
}

// The last threads of a dispatch get strips with no rows.
fn strip_of(thread: u32) -> Strip {
    let top = i32(thread / u32(UNITS)) * STRIP;
    return Strip(i32(thread % u32(UNITS)), top, min(top + STRIP, band.rows));
}

// The bits of a unit, with its halo, whose columns are in the grid.
fn inside(unit: i32) -> vec4u {
    let first = vec4i(unit * COLUMNS - HALO) + vec4i(0, 1, 2, 3);
    return lowest_bits((vec4i(WIDTH + 3) - first) / 4) & ~lowest_bits((vec4i(3) - first) / 4);
}

fn lowest_bits(count: vec4i) -> vec4u {
    return select((vec4u(1u) << vec4u(clamp(count, vec4i(0), vec4i(31)))) - 1u, vec4u(0xffffffffu), count >= vec4i(32));
}

fn load(row: i32, unit: i32) -> vec4u {
    // A torus in one band is its own halo, which saves copying one.
    let wrapped = i32(u32(row + HALO * band.rows) % u32(HEIGHT));
    let at = place(select(row, wrapped, WRAPS && IS_ONE_BAND), unit);
    let west = (cells[at - 1] >> vec4u(28u)) & vec4u(3u);
    let east = (cells[at + 1] << vec4u(28u)) & vec4u(0xc0000000u);
    return (cells[at] & vec4u(OWN)) | west | east;
}

fn line_of(row: vec4u) -> Line {
    return Line(vec4u(row.w << 1u, row.xyz), row, vec4u(row.yzw, row.x >> 1u));
}

// With dead edges, clears what lies outside the grid in rows `row` and `row + 1`.
fn fenced(rows: Rows, row: i32, columns: vec4u) -> Rows {
    if WRAPS {
        return rows;
    }
    let upper = select(vec4u(0u), columns, u32(band.top + row) < u32(HEIGHT));
    let lower = select(vec4u(0u), columns, u32(band.top + row + 1) < u32(HEIGHT));
    return Rows(rows.upper & upper, rows.lower & lower);
}

// A thread streams down a strip, two rows at a time. Each generation follows one row behind the one before.
@compute @workgroup_size(THREADS)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    let strip = strip_of(id.x);
    if strip.top >= strip.end {
        return;
    }
    let columns = inside(strip.unit);
    let first = strip.top - GENERATIONS;
    var past: Past;
    // Rows are loaded a turn early, so that they arrive while the gates are busy.
    var ahead = Rows(load(first, strip.unit), load(first + 1, strip.unit));
    for (var row = first; row < strip.end + GENERATIONS; row += 2) {
        let loaded = ahead;
        ahead = Rows(load(row + 2, strip.unit), load(row + 3, strip.unit));
        let rows = generations(&past, loaded, row, columns);
        let done = row - GENERATIONS;
        if done >= strip.top {
            next[place(done, strip.unit)] = rows.upper;
        }
        if done + 1 >= strip.top && done + 1 < strip.end {
            next[place(done + 1, strip.unit)] = rows.lower;
        }
    }
}

// The unit, word and bit of a column, which may be in the halo of the grid.
fn locate(column: i32) -> vec3i {
    let within = (column + COLUMNS) % COLUMNS + HALO;
    return vec3i((column + COLUMNS) / COLUMNS - 1, within % 4, within / 4);
}

fn copy_cell(row: i32, source: i32, ghost: i32) {
    let read = locate(source);
    let written = locate(ghost);
    let cell = (cells[place(row, read.x)][read.y] >> u32(read.z)) & 1u;
    let at = place(row, written.x);
    cells[at][written.y] = (cells[at][written.y] & ~(1u << u32(written.z))) | (cell << u32(written.z));
}

// On a torus, copies the cells at each end of a row to just beyond the other.
@compute @workgroup_size(THREADS)
fn join_ends(@builtin(global_invocation_id) id: vec3u) {
    let row = i32(id.x) - HALO;
    if row < band.rows + HALO {
        for (var offset = 0; offset < HALO; offset++) {
            copy_cell(row, offset % WIDTH, WIDTH + offset);
            copy_cell(row, WIDTH - 1 - offset % WIDTH, -1 - offset);
        }
    }
}

fn mixed(seed: u32, word: u32) -> u32 {
    let product = (seed ^ word) * 0x9e3779b1u;
    return product ^ (product >> 15u);
}

@compute @workgroup_size(THREADS)
fn measure(@builtin(global_invocation_id) id: vec3u) {
    let strip = strip_of(id.x);
    let unit = strip.unit;
    let own = inside(unit) & vec4u(OWN);
    var seen = vec4u(0u);
    var count = 0u;
    var rows = vec2u(0u);
    var fingerprint = id.x * 65599u + u32(band.top);
    for (var row = strip.top; row < strip.end; row++) {
        let words = cells[place(row, unit)] & own;
        if any(words != vec4u(0u)) {
            rows = max(rows, vec2u(~u32(band.top + row), u32(band.top + row + 1)));
        }
        seen |= words;
        count += dot(countOneBits(words), vec4u(1u));
        fingerprint = mixed(mixed(mixed(mixed(fingerprint, words.x), words.y), words.z), words.w);
    }
    if count == 0u {
        return;
    }
    if atomicAdd(&totals.population_low, count) > ~count {
        atomicAdd(&totals.population_high, 1u);
    }
    atomicMax(&totals.top, rows.x);
    atomicMax(&totals.bottom, rows.y);
    atomicAdd(&totals.fingerprint, fingerprint);
    for (var word = 0; word < 4; word++) {
        if seen[word] != 0u {
            let first = u32(unit * COLUMNS - HALO + word);
            atomicMax(&totals.left, ~(first + 4u * firstTrailingBit(seen[word])));
            atomicMax(&totals.right, first + 4u * firstLeadingBit(seen[word]) + 1u);
        }
    }
}
