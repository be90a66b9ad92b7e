services:
  saisho:
    build: .
    # The bot reads its settings itself, since compose would read them by other rules.
    entrypoint: [/usr/local/bin/saisho, --env-file, /etc/saisho.env]
    volumes:
      - type: bind
        source: ./saisho.env
        target: /etc/saisho.env
        read_only: true
        bind:
          create_host_path: false
      - data:/data
    restart: unless-stopped
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
