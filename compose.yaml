services:
  saisho:
    build: .
    env_file: .env
    volumes:
      - data:/data
    # Docker retries within a minute for ever, which is too fast for Discord's limit on logins.
    restart: on-failure:20
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
