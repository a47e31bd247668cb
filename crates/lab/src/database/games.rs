//! The tables of `runs`.

use std::collections::BTreeMap;

use rusqlite::{Connection, Error, Result, Row, params};
use tickdelve_rules::Depth;
use tickdelve_rules::grammar::printable;
use tickdelve_worldgen::Seed;

use crate::runs::{Counters, Death, EntryCount, Notes, Run, Runs, TierTimes};

/// The name of each table begins with `side`, which is empty where there is only one.
pub(super) fn store(sql: &Connection, side: &str, runs: &Runs) -> Result<()> {
    sql.execute_batch(
        &format!("CREATE TABLE {side}games (number INTEGER PRIMARY KEY, seed TEXT NOT NULL, \
         species TEXT NOT NULL, background TEXT NOT NULL, won INTEGER NOT NULL, \
         stuck INTEGER NOT NULL, depth INTEGER NOT NULL, actions INTEGER NOT NULL, \
         aut INTEGER NOT NULL, killer TEXT, level INTEGER NOT NULL, speed INTEGER NOT NULL, \
         blows INTEGER NOT NULL); \
         CREATE TABLE {side}game_gods (number INTEGER PRIMARY KEY, god TEXT NOT NULL); \
         CREATE TABLE {side}game_blueprints (number INTEGER NOT NULL, blueprint TEXT NOT NULL); \
         CREATE TABLE {side}game_tiers (number INTEGER NOT NULL, meter TEXT NOT NULL, \
         third INTEGER NOT NULL, tier TEXT NOT NULL, aut INTEGER NOT NULL); \
         CREATE TABLE {side}game_deeds (number INTEGER NOT NULL, deed TEXT NOT NULL, \
         count INTEGER NOT NULL); \
         CREATE TABLE {side}game_notes (number INTEGER PRIMARY KEY, early_scare INTEGER NOT NULL, \
         early_find INTEGER NOT NULL, sudden_death INTEGER NOT NULL, floors INTEGER NOT NULL, \
         feared_floors INTEGER NOT NULL, prize_floors INTEGER NOT NULL, \
         lowest_health INTEGER NOT NULL); \
         CREATE TABLE {side}game_deaths (number INTEGER PRIMARY KEY, branch TEXT NOT NULL, depth INTEGER NOT NULL); \
         CREATE TABLE {side}game_damage (number INTEGER NOT NULL, source TEXT NOT NULL, damage INTEGER NOT NULL); \
         CREATE TABLE {side}game_entries (number INTEGER NOT NULL, entry TEXT NOT NULL, met INTEGER, used INTEGER)"),
    )?;
    let mut insert = sql.prepare(&format!(
        "INSERT INTO {side}games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    ))?;
    for run in &runs.results {
        insert.execute(params![
            run.number,
            run.seed.to_string(),
            run.species,
            run.background,
            run.won,
            run.stuck,
            run.depth.0,
            run.actions,
            run.aut,
            run.killer,
            run.level,
            run.speed,
            run.blows
        ])?;
        store_details(sql, side, run)?;
    }
    Ok(())
}

fn store_details(sql: &Connection, side: &str, run: &Run) -> Result<()> {
    let notes = run.notes;
    sql.execute(
        &format!("INSERT INTO {side}game_notes VALUES (?, ?, ?, ?, ?, ?, ?, ?)"),
        params![
            run.number,
            notes.early_scare,
            notes.early_find,
            notes.sudden_death,
            notes.floors,
            notes.feared_floors,
            notes.prize_floors,
            notes.lowest_health
        ],
    )?;
    if let Some(god) = &run.god {
        sql.execute(
            &format!("INSERT INTO {side}game_gods VALUES (?, ?)"),
            params![run.number, god],
        )?;
    }
    if let Some(death) = &run.death {
        sql.execute(
            &format!("INSERT INTO {side}game_deaths VALUES (?, ?, ?)"),
            params![run.number, death.branch, death.depth.0],
        )?;
        for (source, damage) in &death.damage {
            sql.execute(
                &format!("INSERT INTO {side}game_damage VALUES (?, ?, ?)"),
                params![run.number, source, damage],
            )?;
        }
    }
    let mut insert =
        sql.prepare_cached(&format!("INSERT INTO {side}game_entries VALUES (?, ?, ?, ?)"))?;
    for (entry, count) in &run.entries {
        insert.execute(params![
            run.number,
            entry,
            count.map(|count| count.met),
            count.map(|count| count.used)
        ])?;
    }
    for blueprint in &run.blueprints {
        sql.execute(
            &format!("INSERT INTO {side}game_blueprints VALUES (?, ?)"),
            params![run.number, blueprint],
        )?;
    }
    let mut insert =
        sql.prepare_cached(&format!("INSERT INTO {side}game_deeds VALUES (?, ?, ?)"))?;
    for (deed, count) in &run.deeds {
        insert.execute(params![run.number, deed, count])?;
    }
    let mut insert =
        sql.prepare(&format!("INSERT INTO {side}game_tiers VALUES (?, ?, ?, ?, ?)"))?;
    for (meter, thirds) in &run.tiers {
        for (third, tiers) in (1..).zip(thirds) {
            for (tier, aut) in tiers {
                insert.execute(params![run.number, meter, third, tier, aut])?;
            }
        }
    }
    Ok(())
}

fn id(row: &Row<'_>, column: &str) -> Result<String> {
    row.get::<_, String>(column).map(|id| printable(&id))
}

/// Hands each row of a table to the game that it is about. Older databases lack these tables.
fn fetch_details(
    sql: &Connection,
    table: &str,
    runs: &mut Runs,
    add: impl Fn(&mut Run, &Row<'_>) -> Result<()>,
) -> Result<()> {
    if !sql.table_exists(None, table)? {
        return Ok(());
    }
    let mut select = sql.prepare(&format!("SELECT * FROM {table}"))?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let game = runs.results.binary_search_by_key(&row.get("number")?, |run| run.number);
        add(&mut runs.results[game.map_err(|_| Error::QueryReturnedNoRows)?], row)?;
    }
    Ok(())
}

pub(super) fn fetch(sql: &Connection, side: &str) -> Result<Runs> {
    let run = |row: &Row<'_>| {
        let id = |column| id(row, column);
        Ok(Run {
            number: row.get("number")?,
            seed: Seed::new(&id("seed")?),
            species: id("species")?,
            background: id("background")?,
            won: row.get("won")?,
            stuck: row.get("stuck")?,
            depth: Depth(row.get("depth")?),
            actions: row.get("actions")?,
            aut: row.get("aut")?,
            killer: row.get::<_, Option<String>>("killer")?.as_deref().map(printable),
            level: row.get("level")?,
            speed: row.get("speed")?,
            blows: row.get("blows")?,
            god: None,
            blueprints: Vec::new(),
            tiers: TierTimes::new(),
            deeds: Counters::new(),
            notes: Notes::default(),
            recording_error: None,
            death: None,
            entries: BTreeMap::new(),
        })
    };
    let mut runs = Runs::new(
        sql.prepare(&format!("SELECT * FROM {side}games"))?
            .query_map([], run)?
            .collect::<Result<_>>()?,
    );
    fetch_details(sql, &format!("{side}game_gods"), &mut runs, |run, row| {
        id(row, "god").map(|god| run.god = Some(god))
    })?;
    fetch_details(sql, &format!("{side}game_notes"), &mut runs, |run, row| {
        run.notes = Notes {
            early_scare: row.get("early_scare")?,
            early_find: row.get("early_find")?,
            sudden_death: row.get("sudden_death")?,
            floors: row.get("floors")?,
            feared_floors: row.get("feared_floors")?,
            prize_floors: row.get("prize_floors")?,
            lowest_health: row.get("lowest_health")?,
        };
        Ok(())
    })?;
    fetch_details(sql, &format!("{side}game_deeds"), &mut runs, |run, row| {
        run.deeds.insert(id(row, "deed")?, row.get("count")?);
        Ok(())
    })?;
    fetch_details(sql, &format!("{side}game_blueprints"), &mut runs, |run, row| {
        id(row, "blueprint").map(|blueprint| run.blueprints.push(blueprint))
    })?;
    fetch_details(sql, &format!("{side}game_tiers"), &mut runs, |run, row| {
        let (thirds, third) =
            (run.tiers.entry(id(row, "meter")?).or_default(), row.get::<_, u8>("third")?);
        let tiers = thirds.get_mut(usize::from(third.wrapping_sub(1)));
        tiers
            .ok_or(Error::IntegralValueOutOfRange(2, third.into()))?
            .insert(id(row, "tier")?, row.get("aut")?);
        Ok(())
    })?;
    fetch_details(sql, &format!("{side}game_deaths"), &mut runs, |run, row| {
        run.death = Some(Death {
            branch: id(row, "branch")?,
            depth: Depth(row.get("depth")?),
            damage: BTreeMap::new(),
        });
        Ok(())
    })?;
    fetch_details(sql, &format!("{side}game_damage"), &mut runs, |run, row| {
        run.death
            .as_mut()
            .ok_or(Error::QueryReturnedNoRows)?
            .damage
            .insert(id(row, "source")?, row.get("damage")?);
        Ok(())
    })?;
    fetch_details(sql, &format!("{side}game_entries"), &mut runs, |run, row| {
        let counts = row.get::<_, Option<u64>>("met")?.zip(row.get("used")?);
        run.entries.insert(id(row, "entry")?, counts.map(|(met, used)| EntryCount { met, used }));
        Ok(())
    })?;
    Ok(Runs::new(runs.results))
}
