//! A certificate and its key, read again when they are renewed.

use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::TlsAcceptor;

const LARGEST_FILE: usize = 1 << 20;

/// The bytes of the certificate and of its key.
type Contents = [Vec<u8>; 2];

pub(crate) struct Tls {
    cert: PathBuf,
    key: PathBuf,
    loaded: RefCell<(Contents, TlsAcceptor)>,
    /// So that a lasting fault is logged once.
    last_fault: RefCell<Option<String>>,
}

impl Tls {
    pub(crate) fn load(cert: &Path, key: &Path) -> Result<Self> {
        let contents = read(cert, key)?;
        let acceptor = parse(cert, key, &contents)?;
        let loaded = RefCell::new((contents, acceptor));
        Ok(Self {
            cert: cert.to_owned(),
            key: key.to_owned(),
            loaded,
            last_fault: RefCell::default(),
        })
    }

    /// For each connection, so files that could not be used are tried again at the next.
    pub(super) fn acceptor(&self) -> TlsAcceptor {
        let fault = self.renew().err().map(|error| format!("{error:#}"));
        if self.last_fault.replace(fault.clone()) != fault
            && let Some(cause) = fault
        {
            tracing::warn!(cause, "keeping the old certificate");
        }
        self.loaded.borrow().1.clone()
    }

    /// Compares contents, since a renewal need not change a file's time.
    fn renew(&self) -> Result<()> {
        for path in [&self.cert, &self.key] {
            // Opening a pipe a second time could wait for ever.
            ensure!(path.is_file(), "cannot find the file {}", path.display());
        }
        let contents = read(&self.cert, &self.key)?;
        if contents != self.loaded.borrow().0 {
            let acceptor = parse(&self.cert, &self.key, &contents)?;
            self.loaded.replace((contents, acceptor));
        }
        Ok(())
    }
}

fn read(cert: &Path, key: &Path) -> Result<Contents> {
    let read_file = |what: &str, path: &Path| {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read the {what} {}", path.display()))?;
        ensure!(
            bytes.len() <= LARGEST_FILE,
            "{} is over {} MiB",
            path.display(),
            LARGEST_FILE >> 20
        );
        Ok(bytes)
    };
    Ok([read_file("certificate", cert)?, read_file("private key", key)?])
}

fn parse(cert: &Path, key: &Path, [cert_pem, key_pem]: &Contents) -> Result<TlsAcceptor> {
    let chain = CertificateDer::pem_slice_iter(cert_pem)
        .collect::<Result<Vec<_>, _>>()
        .with_context(|| format!("cannot read the certificate {}", cert.display()))?;
    ensure!(!chain.is_empty(), "{} holds no PEM certificate", cert.display());
    let secret = PrivateKeyDer::from_pem_slice(key_pem)
        .with_context(|| format!("cannot read a PEM private key from {}", key.display()))?;
    #[expect(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds with cc alone"
    )]
    let provider = rustls::crypto::ring::default_provider();
    let config = ServerConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, secret)
        .with_context(|| format!("cannot use {} with {}", cert.display(), key.display()))?;
    Ok(Arc::new(config).into())
}
