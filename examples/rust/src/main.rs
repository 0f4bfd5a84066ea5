//! Plays ghost matches and runs on the servers `HOST:PORT[,HOST:PORT...]` of its argument.
//! Each line of standard input is a job, whose decks are files of binary protobuf:
//!
//!     match CATALOG_VERSION SEED REPLAY_FILE PLAYER GHOST...
//!     run SEED GHOST...

mod servers;

#[allow(clippy::all, dead_code)]
mod v1 {
    tonic::include_proto!("lanesim.v1");
}

use std::fs::{self, File};
use std::io::{self, Write};

use anyhow::{Context, Result, anyhow, bail};
use prost::Message;
use tonic::Status;
use tonic_types::StatusExt;

use servers::{Servers, reason};
use v1::battle_service_client::BattleServiceClient as Battles;
use v1::run_service_client::RunServiceClient as Runs;
use v1::{Deck, Move, Reason, RunChoice};

/// Plays `decks[0]` against the first legal ghost after it. An empty `pin` is the current catalog.
async fn fight(servers: &Servers, pin: &str, seed: u64, decks: &[Deck]) -> Result<v1::BattleResult, Status> {
    let request = v1::ValidateDecksRequest { decks: decks.to_vec(), catalog_version: pin.into() };
    let checked = servers.call(request, async |to, request| Battles::new(to).validate_decks(request).await).await?;
    for fault in &checked.faults {
        println!("fault {} {} {}", fault.reason().as_str_name(), fault.field, fault.value);
    }
    let ghost = (1..decks.len())
        .find(|&index| checked.faults.iter().all(|fault| fault.deck as usize != index))
        .ok_or_else(|| Status::not_found("no ghost is legal"))?;

    // The pin keeps a roll-out from changing the catalog between the two calls.
    let request = v1::SimulateRequest {
        deck_a: Some(decks[0].clone()),
        deck_b: Some(decks[ghost].clone()),
        seed,
        catalog_version: checked.catalog_version,
        ..Default::default()
    };
    let played = servers.call(request, async |to, request| Battles::new(to).simulate(request).await).await?;
    Ok(played.result.unwrap_or_default())
}

async fn play_match(servers: &Servers, pin: &str, seed: u64, path: &str, decks: &[Deck]) -> Result<()> {
    let result = match fight(servers, pin, seed, decks).await {
        Err(status) if reason(&status) == Some(Reason::CatalogNotHeld) => {
            println!("repinned");
            fight(servers, "", seed, decks).await?
        }
        other => other?,
    };
    store(path, result.replay.as_ref().context("no replay")?).context(path.to_owned())?;

    // Any server can judge the stored replay, at any later time.
    let request = v1::VerifyReplayRequest { replay: Some(load(path)?) };
    let judged = servers.call(request, async |to, request| Battles::new(to).verify_replay(request).await).await?;
    println!("done {} {}", result.outcome().as_str_name(), judged.verdict().as_str_name());
    Ok(())
}

/// Stands in for the player, who tries to buy a shop's first offer without a look at its price.
fn choose(state: &v1::RunState, choices: &[RunChoice]) -> RunChoice {
    let in_shop = choices.iter().any(|choice| choice.r#move() == Move::Leave);
    match &state.view {
        Some(view) if in_shop && !view.offers.is_empty() => choice_of(Move::Buy),
        _ if in_shop => choice_of(Move::Leave),
        _ => choices[0].clone(),
    }
}

fn choice_of(kind: Move) -> RunChoice {
    RunChoice { r#move: kind.into(), ..Default::default() }
}

async fn play_run(servers: &Servers, seed: u64, ghosts: &[Deck]) -> Result<()> {
    let apply = async |state: &v1::RunState, choice: RunChoice| {
        let ghosts = if choice.r#move() == Move::FightGhost { ghosts.to_vec() } else { Vec::new() };
        let request =
            v1::ApplyChoiceRequest { state: Some(state.clone()), choice: Some(choice), ghosts, ..Default::default() };
        servers.call(request, async |to, request| Runs::new(to).apply_choice(request).await).await
    };

    let request = v1::StartRunRequest { seed, ..Default::default() };
    let start = servers.call(request, async |to, request| Runs::new(to).start_run(request).await).await?;
    let (mut state, mut choices) = (start.state.unwrap_or_default(), start.choices);
    while !choices.is_empty() {
        let step = match apply(&state, choose(&state, &choices)).await {
            Err(status) if reason(&status) == Some(Reason::NotEnoughGold) => {
                println!("too dear");
                apply(&state, choice_of(Move::Leave)).await?
            }
            other => other?,
        };
        // A backend stores `step.state` here, and adds `step.snapshot` to its pool of ghosts.
        match step.ghost_choice.map(|found| found.chosen) {
            Some(Some(index)) => println!("ghost {index}"),
            Some(None) => println!("stand-in"),
            None => {}
        }
        (state, choices) = (step.state.unwrap_or_default(), step.choices);
    }
    let view = state.view.unwrap_or_default();
    println!("done day {} wins {} gold {}", view.day, view.wins, view.gold);
    Ok(())
}

fn load<M: Message + Default>(path: &str) -> Result<M> {
    let bytes = fs::read(path).context(path.to_owned())?;
    M::decode(bytes.as_slice()).context(path.to_owned())
}

/// A reader finds the whole file or none, even after a crash.
fn store(path: &str, message: &impl Message) -> io::Result<()> {
    let partial = format!("{path}.partial");
    let mut file = File::create(&partial)?;
    file.write_all(&message.encode_to_vec())?;
    file.sync_all()?;
    fs::rename(partial, path)
}

async fn do_job(servers: &Servers, line: &str) -> Result<()> {
    let load_all = |paths: &[&str]| paths.iter().map(|path| load(path)).collect::<Result<Vec<Deck>>>();
    let parse = |seed: &str| seed.parse().with_context(|| format!("not a seed: {seed}"));
    match line.split_whitespace().collect::<Vec<_>>().as_slice() {
        ["match", pin, seed, path, decks @ ..] => play_match(servers, pin, parse(seed)?, path, &load_all(decks)?).await,
        ["run", seed, ghosts @ ..] => play_run(servers, parse(seed)?, &load_all(ghosts)?).await,
        _ => bail!("not a job: {line}"),
    }
}

/// Says why a call failed, with the field and the value from the status's standard details.
fn describe(status: Status) -> anyhow::Error {
    let Some(info) = status.get_details_error_info() else {
        let name = reason(&status).map_or(status.code().description(), |reason| reason.as_str_name());
        return anyhow!("{name}: {}", status.message());
    };
    let detail = |key| info.metadata.get(key).map_or("", String::as_str);
    anyhow!("{} (field {:?}, value {:?}): {}", info.reason, detail("field"), detail("value"), status.message())
}

#[tokio::main]
async fn main() -> Result<()> {
    let addresses = std::env::args().nth(1).context("usage: lanesim-client HOST:PORT[,HOST:PORT...] <JOBS")?;
    let servers = Servers::new(&addresses)?;
    for line in io::stdin().lines() {
        do_job(&servers, &line?).await.map_err(|error| error.downcast().map_or_else(|other| other, describe))?;
    }
    Ok(())
}
