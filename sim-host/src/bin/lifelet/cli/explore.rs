//! `lifelet explore`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use lifelet_sim::export::theme::Theme;
use lifelet_sim::export::{Format, canvas, contact_sheet, write_to};
use lifelet_sim::formats::parse_rule;
use lifelet_sim::world::explore::{Neighbor, Report, Verdict, neighbors, survey};
use rayon::prelude::*;
use serde::Serialize;

use super::output::{print_json, print_table};
use super::progress;
use super::world_args::warn_unused_board;
use crate::desktop::DESKTOP;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The rule whose neighbours to survey
    #[arg(default_value = "B3/S23")]
    rule: String,

    /// Soups to run in each rule
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    soups: u32,

    /// Chooses the soups
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Also draw a labelled contact sheet
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,

    /// Print the result as a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    transition: String,
    change: &'static str,
    #[serde(flatten)]
    report: Report,
}

pub fn execute(args: &Args) -> Result<()> {
    if let Some(path) = &args.output {
        ensure!(
            Format::of(DESKTOP, path).ok() == Some(Format::Png),
            "the contact sheet is a PNG: give -o a name that ends in .png"
        );
        Format::Png.check_writable(DESKTOP, path)?;
    }
    let neighbors = neighbors(&parse_rule(&args.rule)?)?;
    warn_unused_board(&args.rule);
    let bar = progress::bar(neighbors.len() as u64, "rules");
    let survey = |neighbor: &Neighbor| {
        let report = survey(&neighbor.rule, args.soups, args.seed)?;
        bar.inc(1);
        let change = if neighbor.added { "added" } else { "removed" };
        Ok(Row { transition: neighbor.transition.to_string(), change, report })
    };
    // Rules differ a hundredfold in cost, so hand them out one at a time.
    let rows: Vec<Row> = neighbors.par_iter().with_max_len(1).map(survey).collect::<Result<_>>()?;
    drop(bar);

    if let Some(path) = &args.output {
        let caption = |report: &Report| {
            format!("{}{}", verdict(report), if report.glider { ", glider" } else { "" })
        };
        let labelled = neighbors.iter().zip(&rows).map(|(neighbor, row)| {
            (neighbor.rule.clone(), [row.report.rule.clone(), caption(&row.report)])
        });
        let sheet =
            contact_sheet::draw(&labelled.collect::<Vec<_>>(), args.seed, &Theme::default())?;
        write_to(DESKTOP, path, |out| canvas::write_png(&sheet, None, out))?;
    }
    if args.json {
        return print_json(&rows);
    }
    let heading =
        ["change", "rule", "soups", "died/settled/exploded", "generations", "ash", "glider"]
            .map(str::to_owned);
    print_table(&std::iter::once(heading).chain(rows.iter().map(cells)).collect::<Vec<_>>())
}

fn cells(Row { transition, change, report }: &Row) -> [String; 7] {
    [
        format!("{}{transition}", if *change == "added" { '+' } else { '-' }),
        report.rule.clone(),
        verdict(report).to_owned(),
        format!("{}/{}/{}", report.died, report.settled, report.exploded),
        report.generations.to_string(),
        format!("{:.1}%", 100.0 * report.ash_density),
        if report.glider { "works" } else { "fails" }.to_owned(),
    ]
}

fn verdict(report: &Report) -> &'static str {
    match report.verdict {
        Verdict::Dies => "die",
        Verdict::Settles => "settle",
        Verdict::Explodes => "explode",
    }
}
