//! A rule's netlist as WGSL.

use crate::kernel::netlist::{Gate, Netlist, Node, Signal};
use crate::kernel::pair::Pair;

/// The function `pair_N`, which steps two more lines, and the struct `StageN`, which has the rows
/// that come out and what is carried to the next call. N is `parity`.
pub(super) fn wgsl(pair: &Pair, parity: usize) -> String {
    let mut netlist = Netlist::new();
    let mut inputs = Vec::new();
    let mut input = |expression: String| {
        inputs.push(expression);
        netlist.add(Node::Input(inputs.len() - 1))
    };
    let counts = pair.carried_counts();
    let members =
        [0, 1].map(|line| Vec::from_iter((0..counts[line]).map(|at| format!("line{line}_{at}"))));
    let carried = members.each_ref().map(|members| {
        Vec::from_iter(members.iter().map(|member| input(format!("past.{member}"))))
    });
    let lines = ["upper", "lower"]
        .map(|line| ["before", "centre", "after"].map(|cell| input(format!("{line}.{cell}"))));
    let rows = pair.continued(&mut netlist, &carried, lines);
    let next = pair.carried_from(&mut netlist, lines).concat();

    let statement = |(signal, node)| {
        let expression = match node {
            Node::Zero => "vec4u(0u)".into(),
            Node::Input(input) => inputs[input].clone(),
            Node::Gate(gate) => ternary(gate),
            Node::Before(_) | Node::After(_) => unreachable!("the lines are given"),
        };
        format!("    let {} = {expression};\n", name(signal))
    };
    let statements: String = netlist.nodes().map(statement).collect();
    let members = members.concat().into_iter();
    let members: String = members.map(|member| member + ": vec4u, ").collect();
    let [upper, lower] = rows.map(name);
    let next = Vec::from_iter(next.into_iter().map(name)).join(", ");
    format!(
        "struct Stage{parity} {{ rows: Rows, {members} }}
        fn pair_{parity}(past: Stage{parity}, upper: Line, lower: Line) -> Stage{parity} {{
            {statements} return Stage{parity}(Rows({upper}, {lower}), {next});
        }}\n"
    )
}

fn name(signal: Signal) -> String {
    format!("w{}", signal.index())
}

/// WGSL has no gate of three inputs, so the driver must find it again. NVIDIA's CUDA compiler finds
/// every one in this form, and needs up to four times the instructions for others.
fn ternary(Gate { table, inputs }: Gate) -> String {
    let [a, b, c] = inputs.map(name);
    let (without_a, with_a) = (table & 0b1111, table >> 4);
    let (plain, change) = (
        binary(without_a, &b, &c),
        binary(without_a ^ with_a, &b, &c),
    );
    format!("{plain} ^ ({a} & {change})")
}

/// The gate whose output for the inputs b and c is bit `2b + c` of `table`.
fn binary(table: u8, b: &str, c: &str) -> String {
    match table {
        0b0000 => name(Signal::ZERO),
        0b0010 => format!("(~{b} & {c})"),
        0b0100 => format!("({b} & ~{c})"),
        0b0110 => format!("({b} ^ {c})"),
        0b1000 => format!("({b} & {c})"),
        0b1010 => c.into(),
        0b1100 => b.into(),
        0b1110 => format!("({b} | {c})"),
        _ => format!("(~{})", binary(table ^ 0b1111, b, c)),
    }
}
