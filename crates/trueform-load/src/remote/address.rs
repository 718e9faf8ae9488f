//! Which hosts a URL from a checked file or a `$ref` may reach.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// Whether `address` is reachable on the public internet, by IANA's special-purpose registries.
pub(super) fn is_public_address(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => is_public_ipv4(address),
        IpAddr::V6(address) => is_public_ipv6(address),
    }
}

fn is_public_ipv4(address: Ipv4Addr) -> bool {
    // "This network", carrier-grade NAT, protocol assignments, benchmarks, multicast and reserved.
    let is_special = matches!(
        address.octets(),
        [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]
    );
    !(is_special
        || address.is_private()
        || address.is_loopback()
        || address.is_link_local()
        || address.is_documentation())
}

fn is_public_ipv6(address: Ipv6Addr) -> bool {
    match address.segments() {
        // IPv4-mapped, NAT64 and 6to4 addresses lead to the IPv4 address in them.
        [0, 0, 0, 0, 0, 0xFFFF, high, low]
        | [0x64, 0xFF9B, 0, 0, 0, 0, high, low]
        | [0x2002, high, low, ..] => {
            is_public_ipv4((u32::from(high) << 16 | u32::from(low)).into())
        }
        [0x2001, ..0x200 | 0xDB8, ..] => false,
        [first, ..] => first & 0xE000 == 0x2000,
    }
}

/// The address that the host of a URL spells, if it is one.
pub(super) fn parse_address(host: &str) -> Option<IpAddr> {
    host.trim_start_matches('[').trim_end_matches(']').parse().ok()
}

/// Whether `host` is this machine by its spelling alone.
pub(super) fn is_loopback_host(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost") || parse_address(host).is_some_and(|it| it.is_loopback())
}

/// Whether `host` is private by its spelling alone. Any other name must still be resolved.
pub(super) fn is_private_host(host: &str) -> bool {
    if let Some(address) = parse_address(host) {
        return !is_public_address(address);
    }
    let host = host.trim_end_matches('.').to_ascii_lowercase();
    // A name of one label is completed with a local domain. No top-level domain starts with a digit,
    // but resolvers read `127.1` and `0x7f.0.0.1` as addresses.
    host.starts_with('[')
        || host.rsplit_once('.').is_none_or(|(_, top_level)| {
            matches!(top_level, "localhost" | "local" | "internal" | "localdomain" | "arpa")
                || top_level.starts_with(|first: char| first.is_ascii_digit())
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn private_hosts_are_recognised_in_every_spelling() {
        let hosts = "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.7 100.64.0.1 0.0.0.0 \
            224.0.0.1 255.255.255.255 198.18.0.1 [::1] [::] [fe80::1] [fd00::1] [ff02::1] \
            [::ffff:10.0.0.1] [::10.0.0.1] [64:ff9b::a00:1] [2002:7f00:1::] [fe80::1%25eth0] 127.1 \
            0x7f.0.0.1 0177.0.0.1 2130706433 localhost LOCALHOST. a.localhost wiki db.internal nas.local";
        for host in hosts.split_whitespace() {
            assert!(is_private_host(host), "{host}");
        }
    }

    #[test]
    fn public_hosts_pass() {
        let hosts = "example.com 1password.example.org 93.184.216.34 172.32.0.1 100.128.0.1 \
            [2606:2800::1] [64:ff9b::5db8:d822]";
        for host in hosts.split_whitespace() {
            assert!(!is_private_host(host), "{host}");
        }
    }
}
