"""A throw-away PostgreSQL database, and a credential store that forgets."""

from uuid import uuid4

import psycopg
import sqlalchemy as sa
from keyring.backend import KeyringBackend


class Server:
    def __init__(self, admin_url):
        self.name = f"parlor_test_{uuid4().hex}"
        self.admin = psycopg.connect(admin_url, autocommit=True)
        self.admin.execute(f"CREATE DATABASE {self.name}")
        self.url = sa.make_url(admin_url).set(database=self.name).render_as_string(False)

    def with_password(self, password):
        return sa.make_url(self.url).set(password=password).render_as_string(False)

    def unplug(self):
        self.admin.execute(f"ALTER DATABASE {self.name} ALLOW_CONNECTIONS false")
        self.admin.execute(
            "SELECT pg_terminate_backend(pid, 2000) FROM pg_stat_activity WHERE datname = %s",
            [self.name],
        )

    def plug_in(self):
        self.admin.execute(f"ALTER DATABASE {self.name} ALLOW_CONNECTIONS true")

    def close(self):
        self.admin.execute(f"DROP DATABASE {self.name} WITH (FORCE)")
        self.admin.close()


class Keyring(KeyringBackend):
    priority = 0
    kept = {}

    def get_password(self, service, username):
        return self.kept.get((service, username))

    def set_password(self, service, username, password):
        self.kept[service, username] = password
