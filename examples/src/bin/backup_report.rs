//! Summarizes a response of an OpenAPI service from standard input. The entry in trueform.toml gives
//! its paths and addresses the types of the standard library.

use std::io;

use anyhow::Result;

use backups::{Host, ListHostsResponse, Record, Target};

mod backups {
    include!(concat!(env!("OUT_DIR"), "/backups.rs"));
}

fn describe_host(host: &Host) -> String {
    let network = if host.address.is_private() { "private" } else { "public" };
    let home_count = host.directories.iter().filter(|path| path.starts_with("/home")).count();
    let target = match &host.target {
        Target::Disk { mount, .. } => mount.display().to_string(),
        Target::Bucket { name, .. } => format!("the bucket {name}"),
    };
    let days = host.keep_days_or_default();
    format!(
        "{} ({network}): {home_count} under /home, kept in {target} for {days} days",
        host.address
    )
}

fn main() -> Result<()> {
    for host in ListHostsResponse::from_reader(io::stdin())?.hosts {
        println!("{}", describe_host(&host));
    }
    Ok(())
}

#[test]
fn replaced_types_are_checked_and_written_back() {
    let json = r#"{"hosts":[{"address":"10.0.0.7","directories":["/home/a","/etc"],"target":{"kind":"disk","mount":"/mnt"}}]}"#;
    let response: ListHostsResponse = json.parse().unwrap();
    let expected = "10.0.0.7 (private): 1 under /home, kept in /mnt for 30 days";
    assert_eq!(describe_host(&response.hosts[0]), expected);
    assert_eq!(response.to_vec(), json.as_bytes());

    let error = json.replace("/etc", "etc").parse::<ListHostsResponse>().unwrap_err();
    assert_eq!((error.code(), error.pointer()), ("schema/pattern", "/hosts/0/directories/1"));
}

#[test]
fn a_component_converts_to_its_variant_and_back() {
    let bucket: backups::Bucket = r#"{"kind":"bucket","name":"b","region":"eu"}"#.parse().unwrap();
    let target = Target::from(bucket.clone());
    assert_eq!(serde_json::to_vec(&target).unwrap(), bucket.to_vec());
    assert_eq!(backups::Bucket::try_from(target), Ok(bucket));
}
